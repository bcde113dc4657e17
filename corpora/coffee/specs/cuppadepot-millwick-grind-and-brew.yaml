model: Millwick Grind & Brew
Brew system:
  Style: Drip coffee maker with grinder
  Brew cycle: 11 min
  Brew strength: Mild, medium or strong
  Single serve: true
  Coffee filter: Permanent
Bean grinder:
  Burrs: Conical steel
  Grind levels: 8
  Hopper capacity: 0.5 lb
Pot:
  Volume: 60 oz
  Pot material: Glass
  Hot plate: true
Water reservoir:
  Reservoir volume: 60 fl oz
  Removable reservoir: false
Settings:
  Display type: Backlit LCD
  Delay brew: true
  Auto off: true
Maintenance:
  Dishwasher safe parts: Pot and basket
Measurements:
  Overall height: 17.3 inches
  Overall width: 12.2 inches
  Item weight: 246 oz
Power supply:
  Power consumption: 1.1 kW
  Power cord: 3 ft
Support:
  Warranty: 3 yr limited
