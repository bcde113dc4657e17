model: Quillpod Mini
Brew system:
  Style: Single-serve pod brewer
  Brew cycle: 70 sec
  Serving sizes: 6, 8 and 12 fl oz
  Capsule system: Quillpod
  Mug clearance: 7.1 inches
Water reservoir:
  Reservoir volume: 20 fl oz
  Removable reservoir: true
Settings:
  Delay brew: false
  Auto off: true
Maintenance:
  Dishwasher safe parts: Drip tray
  Removable drip tray: true
  Descale light: true
Measurements:
  Overall height: 12 inches
  Overall width: 4.7 inches
  Item weight: 70 oz
Power supply:
  Power consumption: 1.4 kW
  Power cord: 2.5 ft
Support:
  Warranty: 1 yr limited
