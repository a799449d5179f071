prefab: [lamplighter] sprite: lamplighter.png 16 16 0
prefab: [lamp] sprite: lamp.png 16 32 0
prefab: [duck] sprite: duck.png 16 16 0
prefab: [bat] sprite: bat.png 16 16 0
prefab: [chest] sprite: things.png 16 16 0
prefab: [key] sprite: things.png 16 16 1
prefab: [sign] sprite: things.png 16 16 2
