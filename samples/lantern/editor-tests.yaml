# What the editor tables of lantern.asm must do. edkit-scenario(5) describes the format.
#
#   edrun lantern.asm --test editor-tests.yaml

- name: a door takes the brush's colour
  given: {cursor: [2, 1], brush: {color: 0x0C}}
  keys: F1 D
  expect:
    main: {kind: DOOR, color: 0x4F}

- name: a second door has the colour of the first
  given: {brush: {color: 0x0C}}
  keys: F1 D Right F1 D
  expect:
    tiles:
      - {at: [0, 0], main: {kind: DOOR, color: 0x4F}}
      - {at: [1, 0], main: {kind: DOOR, color: 0x4F}}

- name: a lamp stands on the grass
  given: {floors: [GRASS]}
  keys: F1 G F1 L Esc
  expect:
    main: {kind: LAMP, param: 4}
    under: {kind: GRASS}

- name: a lamp's light reaches no further than 12
  keys: F1 L 0 Alt+l Esc
  expect:
    main: {param: 0x8C}

- name: the bat's form sets its range
  keys: F2 B Ctrl+U 7 Alt+S Esc
  expect:
    main: {kind: BAT, param: 0x87, stat: 2}
    stats: {2: {name: FLIERS, speed: 2}}

- name: bats and moths share one stat
  keys: F2 B Esc Right F2 M Esc
  expect:
    stat_count: 2
    stats: {2: {records: 2}}

- name: a chest with a key asks for its colour, and not for an amount
  keys: F1 C Alt+k
  expect:
    showing: form
    screen:
      - "Its colour:"
      - {text: "Amount:", absent: true}

- name: Return opens the form of the tile at the cursor
  given:
    main: {kind: CHEST, param: 0x52}
  keys: Return
  expect:
    screen: ["(•) Coins", "Amount:  5"]

- name: a sign gets a stat of its own, and its text is opened
  keys: F1 S
  expect:
    main: {kind: SIGN, stat: 2}
    text_edit: 2
    margin: 50

- name: F3 types on the board
  given: {cursor: [4, 2], brush: {color: 0x0F}}
  keys: F3 I n n Return
  expect:
    screen: {text: Inn, at: [4, 2]}
    cursor: [4, 3]

- name: F7 X shows the secret walls, and no others
  given:
    tiles:
      - {at: [3, 0], main: {kind: WALL, color: 0x07}}
      - {at: [4, 0], main: {kind: SECRET, color: 0x07}}
  keys: F7 X
  expect:
    screen:
      - {text: "?", at: [4, 0], color: 0x4F}
      - {text: "?", at: [3, 0], absent: true}

- name: a new board is walled in, at night
  given: {new_board: true}
  expect:
    board: {width: 60, height: 25, flags: 1, user_data: 3}
    labels: {flag0: Night}
    tiles:
      - {at: [59, 24], main: {kind: WALL}}
      - {at: [1, 1], main: {kind: EMPTY}}
