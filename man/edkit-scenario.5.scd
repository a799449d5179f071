edkit-scenario(5)

# NAME

edkit-scenario - tests of editor tables, for edrun

# DESCRIPTION

A scenario is a test of a Super ZZ Zero game's editor tables. It sets up the editor, presses keys, and
says what must result. A file is a YAML list of scenarios, and *edrun game.asm --test* _file_ runs each
in a fresh editor. *edkit-tables*(5) explains the editor's words, such as stat and brush.

```
- name: a door takes the brush's colour
  given: {cursor: [2, 1], brush: {color: 0x0C}}
  keys: F1 D
  expect:
    main: {kind: DOOR, color: 0x4F}
```

*name*
	Shown with a failure. Optional.

*given*
	What differs from the usual start: an empty board of 60 x 25 with one stat, the cursor at 0, 0,
	and a brush and registers of zero. Optional.

*keys*
	What a person would press, as *edrun*(1) describes it: one text, or a list of texts. Optional.
	YAML needs quotes round a text that holds *#* or *:* beside a space, or starts with a sign.

*expect*
	What must hold afterwards. Only what it names is compared.

A key that this page does not list is an error. So is a scenario that expects nothing, and any empty
map or list in *expect*. Each difference is reported at its line with the expected and the actual
value, and makes the exit status 1. A scenario that runs into a defect of the editor can still pass,
with a warning that *--strict* makes an error.

# VALUES

A number is decimal, or hexadecimal after *0x* or *$*. A flag is *true* or *false*. A position is
*[x, y]*, from 0. Text is UTF-8, and stands for the characters of code page 437 that look the same.

A kind is a number, a constant of the source, or the name of an element of the world in any case,
with or without its underscore.

These maps appear in both *given* and *expect*:

A tile
	*kind*, *color*, *param* and *stat*.

A stat
	*speed*, *misc1*, *misc2*, *misc3*, *text*, and *name*, which is the part of the text after a
	leading *@*.

An XY record
	*delay*, *pointer*, *facing* (0 to 3), and the flags *walking*, *disabled*, *user* and *lock*.

A board
	*width*, *height*, *flags*, *user_data*, *screen*, and the exits *east*, *north*, *west* and
	*south*.

A position's contents
	The tiles *under*, *main* and *overlay*, the main tile's XY *record*, and the flag *marked*.

# GIVEN

The keys take effect in this order, however they are written.

*settings*
	Flags of the editor's configuration: *default_colors*, *editor_auto* and *editor_custom_labels*,
	which start as true, and *overwrite_stats*, which starts as false.

*floors*
	A list of kinds that are floors, beside those of the world. It sets their attribute bit 9, and is
	for tables that have no world.

*new_board*
	If true, the editor goes to a new board, which runs *ED1 65* up to its end or its first form.
	The keys below then change that board. In place of *true*, a whole *given* describes the editor
	before it goes: *new_board: {board: 3}*.

*board*
	The number of a board to load from the world, or a board's fields. To do both, give the
	*number* among the fields. A *width* or a *height* makes the board empty.

*stats*
	A map from numbers to stats. Missing stats up to that number are added, as zeros. A *name*
	puts its line before the text.

*cursor*
	A position.

*tiles*
	A list of positions' contents, each with its position as *at*. A tile replaces the old one
	whatever that is, the fields left out are zero, and its stat gets an XY record.

*under*, *main*, *overlay*, *record*, *marked*
	The same at the cursor.

*brush*, *overlay_brush*
	The saved tile, and that of overlay mode.

*registers*
	A map from *A* to *H* to signed numbers of 32 bits.

# EXPECT

*under*, *main*, *overlay*, *record*, *marked*
	The contents of the cursor's position.

*tiles*
	A list of other positions' contents, each with its position as *at*.

*cursor*, *brush*, *overlay_brush*, *registers*, *board*
	As in *given*.

*stats*
	A map from numbers to stats. *records* is the number of a stat's XY records, and the *name* of
	a stat that has none is *null*.

*stat_count*, *mark_count*
	How many stats the board has, and how many marked positions.

*showing*
	What waits for a key: *board*, *menu*, *form*, *picker*, *message* or *reveal*.

*run*
	The parameter editor under way: its *param* and its selected *stat*. A form's changes to the
	parameter are here, and reach the tile only when the run ends.

*screen*
	A text that stands somewhere in one row of the screen, or a list of such. In place of a text, a
	map gives the *text* and any of: *at*, its position; *color*, that of its first character where
	it first stands; and *absent*, a flag to expect that it is not there. A text that no row could
	show is an error, and so is a *color* for an absent one.

*message*
	The latest message that the editor showed, or *null*.

*text_entry*, *status_line*
	Flags: text entry mode is on, and the colon command *status* leaves the status line on.

*text_edit*
	The stat whose text *ED 'E'* opened last, or 0.

*margin*
	The column of the text editor's guide line, or 0 if it has none.

*labels*
	The texts in the board info form: *flag0* to *flag3*, *user_data*, and *misc1* to *misc3*, which
	are *null* when the form has no such row.

# EXAMPLES

Write a scenario that looks at a form while it is open, and run it:

```
cat > lamp.yaml <<'END'
- name: a lamp's radius starts at 4, and the lamp can be lit
  keys: F1 L Alt+l
  expect:
    showing: form
    run: {param: 0x84}
    screen:
      - "Radius of light:  4"
      - {text: "[X]", at: [1, 3]}
END
edrun lantern.asm --test lamp.yaml
```

# SEE ALSO

*edrun*(1), *edkit-tables*(5)
