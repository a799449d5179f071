- &a {name: "x", list: [1, $2]}
- *a
- |
  text
