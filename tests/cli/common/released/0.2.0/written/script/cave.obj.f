instance: [lamp] at: 104 96 id: 1 sprite: lamp.png 16 32 1
instance: [lamp] at: 264 40 id: 2
instance: [chest] at: 240 52 id: 3 custom: 100 128
instance: [key] at: 232 176 id: 4 angle: 90
instance: [bat] at: 84 52 id: 5
instance: [bat] at: 168 152 id: 6 sprite: bat.png 16 16 1
instance: [bat] at: 216 76 id: 7 scale: 2 2
instance: [lamplighter] at: 140 180 id: 8 sprite: lamplighter.png 16 16 1
