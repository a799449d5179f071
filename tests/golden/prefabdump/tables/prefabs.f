prefab: [duck] sprite: duck.png 16 16 3
prefab: [giant] like: [duck] scale: 2 2.5 custom: 3 128
prefab: [marker]
slot: gone.png 9
