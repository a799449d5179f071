slot: bat.png 70
prefab: [bat]     sprite: bat.png 16 16 0  custom: 7 64
prefab: [giant]   like: [bat]  scale: 2 1.5
prefab: [marker]
