model: Tavorra Crema Uno
Brew system:
  Style: Pump espresso machine
  Pressure: 218 psi
  Warm-up time: 30 sec
  Portafilter size: 54 mm
  Milk frother: Manual steam wand
  Mug clearance: 3.1 inches
Water reservoir:
  Reservoir volume: 37 fl oz
  Removable reservoir: true
Settings:
  Delay brew: false
  Auto off: true
Maintenance:
  Dishwasher safe parts: None
  Removable drip tray: true
  Descale light: true
Measurements:
  Overall height: 12 inches
  Overall width: 5.9 inches
  Item weight: 176 oz
Power supply:
  Power consumption: 1.35 kW
  Power cord: 3.3 ft
Support:
  Warranty: 2 yr limited
  Manual: Printed quick guide
