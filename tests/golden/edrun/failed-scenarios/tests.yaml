- name: a gem is cyan
  keys: F1 G
  expect:
    main: {kind: GEM, color: 0x0B}

- name: a door takes the brush's colour
  given: {brush: {color: 0x0A}}
  keys: F1 D
  expect:
    main: {kind: GEM, color: 0x4F}

- name: misspelt
  keys: F1 Ecs
  expect:
    main: {kind: DORR, colour: 0}

- name: expects nothing
  keys: F1
