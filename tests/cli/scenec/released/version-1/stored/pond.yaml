format: "edkit-scene"
version: 1
name: "pond"
width: 45
height: 32
bitmaps:
  - {slot: 0, name: "tilesets/village.png", path: "data/bitmaps/tilesets/village.png", size: [128, 144]}
  - {slot: 70, name: "bat.png", path: "data/bitmaps/bat.png", size: [32, 16], explicit: true}
prefabs:
  - {number: 0, name: "[bat]", bitmap: "bat.png", rect: [0, 0, 16, 16], flip: 0, custom: {"64": 7}}
  - {number: 1, name: "[giant]", bitmap: "bat.png", rect: [0, 0, 16, 16], flip: 0, scale: [2, 1.5], angle: 0, custom: {"64": 7}}
  - {number: 2, name: "[marker]", bitmap: ~, rect: [0, 0, 16, 16], flip: 0}
layers:
  - {index: 0, map: "data/levels/ground.stm", columns: 3, rows: 2, tileset: "tilesets/village.png", tile: [16, 16], parallax: [1, 1]}
  - {index: 2, map: "data/levels/far.stm", columns: 2, rows: 2, tileset: "tilesets/village.png", tile: [8, 8], parallax: [0.25, 1], scroll: [3, 0]}
objects:
  - {prefab: "[bat]", id: 1, x: 4.25, y: 8, bitmap: "bat.png", rect: [0, 0, 16, 16], flip: 1, custom: {"64": 7}}
  - {prefab: "[giant]", id: 0, x: 20, y: 4, bitmap: "bat.png", rect: [16, 0, 16, 16], flip: 0, scale: [2, 1.5], angle: 30, origin: [2, 0], custom: {"64": 7}}
  - {prefab: "[marker]", id: 3, x: 9, y: 9, bitmap: ~, rect: [0, 0, 16, 16], flip: 0, custom: {"128": -100}}
