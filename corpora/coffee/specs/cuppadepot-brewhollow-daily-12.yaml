model: Brewhollow Daily 12
Brew system:
  Style: Drip coffee maker
  Brew cycle: 10 min
  Brew strength: Regular or bold
  Coffee filter: Paper
Pot:
  Volume: 60 oz
  Pot material: Glass
  Hot plate: true
Water reservoir:
  Reservoir volume: 60 fl oz
  Removable reservoir: false
  Water window: true
Settings:
  Display type: LCD clock
  Delay brew: true
  Auto off: true
Maintenance:
  Dishwasher safe parts: Pot and basket
  Descale light: false
Measurements:
  Overall height: 14 inches
  Overall width: 8.5 inches
  Item weight: 88 oz
Power supply:
  Power consumption: 0.95 kW
  Power cord: 2.7 ft
Support:
  Warranty: 1 yr limited
