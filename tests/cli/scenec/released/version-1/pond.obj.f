instance: [bat] at: 4.25 8 id: 1 1 flip!
instance: [giant] at: 20 4 id: 0 sprite: bat.png 16 16 1 angle: 30 2 p orgx!
instance: [marker] at: 9 9 id: 3 custom: -100 128
