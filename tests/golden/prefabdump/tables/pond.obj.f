instance: [duck]
instance: [duck]
instance: [giant]
