prefab: [duck]
prefab: [DUCK]
