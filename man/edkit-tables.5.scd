edkit-tables(5)

# NAME

edkit-tables - the editor tables of a Super ZZ Zero world

# DESCRIPTION

Super ZZ Zero's board editor knows nothing about any one game. The game tells it, in _editor tables_,
what the function keys place and which questions to ask. There are three kinds of table:

- A _menu_ opens on a function key, and lists things to place.
- A _parameter editor_ runs when a tile is placed or edited, and can show a form for its settings.
- A _revealing list_ changes how the board is shown, for example to mark secret walls.

The tables are the *ED* lines of an assembly source (*edkit-asm*(5)). These put a lamp in the F1 menu,
and give it a form:

```
LAMP	IS 9
	ED1 1	; the menu of F1 starts here
	ED 1,"Things:"	; a heading
	ED 'L',"Lamp",LAMP,$030E	; L places a lamp in colour $0E
	ED 2	; the end of the menu

	ED0 LAMP	; the lamp's parameter editor starts here
	ED 1,$0004	; the parameter's default
	ED 'H',"Lamp"	; a heading, which opens a form
	ED2 'N',"~Radius: ",$0030,1,12	; bits 0-3 hold a number, 1 to 12
	ED 0	; the end of the editor
```

The lines fill 65,536 cells of 16 bits (the lump *MEMORY.ED*) and a list of strings (*TEXT.ED*).
Nothing in the cells says which kind of table lies where; only the reference to it does. There are no
jumps: a table runs forward to its end mark.

## Words

_element_ or _kind_
	A type of tile, such as a wall or a door, numbered from 0 to 255.

_tile_
	What a position of a board holds: a kind, a colour, a _parameter_ of 8 bits whose meaning is up to
	the game, and a stat number. A board has three layers of tiles: under, main and overlay.

_stat_
	The data of tiles that act: a speed, three values Misc1 to Misc3, and a text. Tiles can share one.

_XY record_
	What a stat keeps for each of its tiles, such as a delay and a direction.

_saved tile_ or _brush_
	The tile that the editor paints with. Its colour is the _current colour_.

A _text_ below is a string literal, or 0 for none. Numbers with *$* are hexadecimal.

# ROOTS

A root is a fixed cell in which the editor looks for a table or a setting. With no second operand, it
gets the address of the next statement, so write it just before its table.

*ED0* _element_[,_value_]
	The element's parameter: 0 to 255 is a fixed default, $100 asks for a character, and $200 and up
	is the address of a parameter editor.

*ED1* 1 to 24
	The menu of F1 to F12, then of Shift+F1 to Shift+F12. The value 0 means none.

*ED1* 32 to 39,_text_
	A label in the board info form: user flags 0 to 3, the user data, and Misc1 to Misc3 of stat 1.

*ED1* 64,_column_
	The guide line of the text editor, from 1 to 79.

*ED1* 65
	The parameter editor that sets up a new board.

# MENUS

A menu is one immediate command, or else a heading, items and further headings, and an end.

*ED* 0,_kind_,_flag_
	An immediate command: the function key acts at once.

*ED* 1,_text_
	A heading of up to 28 characters.

*ED* _key_,_text_,_kind_,_flag_
	An item of up to 24 characters. The key is '0' to '9' or 'A' to 'Z'.

*ED* 2
	The end.

Entries take rows 2 to 22, with a blank row above each later heading. When one would reach row 22,
the latest heading starts a second column.

## Placing an element

With bit 15 of the flag clear, the low byte of _kind_ is an element and the high byte a stat, or 0.
The tile is placed with its default, and its parameter editor runs.

[[ *Bits*
:[ *Meaning*
|  0-7
:  A colour.
|  8-10
:  The colour mode.
|  11
:  Add a stat for the tile.
|  12
:  Start or stop text entry, and place nothing.

[[ *Mode*
:[ *Colour of the tile*
|  0
:  The current colour.
|  1, 2
:  The current colour with the given foreground; with the given background.
|  3
:  The given colour.
|  4
:  The given foreground and bit 7, on the current colour's bits 0-2. A current colour that has a
   background and that foreground stays.
|  5
:  The current colour's bits 0-2 as both halves, plus the given bits 3 and 7.

## Running a table

With the flag $C000, _kind_ is the address of a revealing list. With bit 15 alone of those two, it is
the address of a parameter editor, and the flag has:

[[ *Bits*
:[ *Meaning*
|  0-7
:  The parameter value to start with.
|  8
:  Select the saved tile's stat.
|  9
:  Afterwards, run the editor of the tile at the cursor.
|  10
:  Afterwards, give that tile the default of its *ED* 1.

Bits 9 and 10 act only if the saved tile has that tile's kind.

# PARAMETER EDITORS

A parameter editor is a list of instructions. While it runs, it has a parameter value, which goes to
the tile at the end, a selected stat and a current XY record. The registers A to H have 32 bits, and
keep their values between runs. At an instruction that is unknown or out of place, the editor exits
without saving.

*ED* 0
	The end.

*ED* 1,_default_
	Just after an *ED0* root: the default parameter, and in the high byte the speed of a new stat.

*ED* 2,_width_,_height_,_stats_,_option_
	The start of the new-board editor. Option 1 keeps the previous board's size.

*ED3* _key_,_value_,...
	Set A to the value whose key is the parameter value. All are bytes.

*ED4* _register_,_number_
	Set a register to 0 to 65535.

*ED5* _register_,_how_,_which_
	With 1 in _how_, the register replaces the whole target. With 2, the field goes to the register.
	With 4, either one gets the sum of the two.

*ED* ':',_text_ and *ED* ';',_text_
	Run a colon command; with ';', after replacing its escapes. Prefer ';': the editor cuts the string
	of ':' as it runs, so an argument or a tile filter works only once.

*ED* '=',_text_
	Calculate.

*ED* '@',_text_,_speed_
	Select the stat of that name, and add it if there is none. With 0, always add one.

*ED* 'S',_stat_
	Select a stat by number, or with $FFFF that of the saved tile.

*ED* 'C' and *ED* 'E'
	Ask for the parameter as a character; edit the selected stat's text.

*ED* 'P',_kind_,_flag_
	Place the saved tile at the cursor as that element, or with $FFFF as its own. Bits 0-10 of the
	flag are a colour and a mode. Bit 11 gives it the selected stat and bit 12 the parameter value,
	bit 13 copies the XY record, bit 14 makes it the saved tile, and bit 15 replaces a floor.

*ED* 'V',_kind_,_colour_,_character_
	Fill the overlay.

## Forms

A form starts at *ED* 'H', and ends at the first instruction that is not in this list. In the text of
*ED2*, a tilde marks the item's Alt key.

*ED* 'H',_text_
	A heading, or with 0 a blank row.

*ED2* 'B',_text_,_which_
	A check box for one bit.

*ED2* 'N',_text_,_which_,_min_,_max_
	A number.

*ED2* 'C',_text_,_which_ and *ED2* 'L',_text_,_which_
	A character; a colour.

*ED* 'O',_which_ and *ED2* 'O',_text_,_value_
	The start of an option group; one of its options. An item that is hidden for the lack of a stat
	or an XY record also hides the group after it.

*ED* 'M',_which_
	Keep the field at zero.

*ED* '/',_which_,_bits_
	Until the next condition, show the rows only if bit _v_ of _bits_ is set, where _v_ is the
	field's value, or 15 if that is more. *ED* '/',0,$FFFF shows everything again.

## Fields

A _which_ says which bits a form item edits. Its hexadecimal digits are $TTWS: TT is the target below,
W the width less one, and S the lowest bit. So $0034 is bits 4-7 of the parameter, and $1070 all 8
bits of the stat's speed. Adding $8000 inverts the field.

[[ *Target*
:[ *Value*
:[ *Bits*
|  $00
:  The parameter value
:  0-7
|  $10
:  The stat's speed
:  0-7
|  $11-$13
:  Its Misc1 to Misc3
:  0-15
|  $20
:  The XY record's delay
:  0-7
|  $21
:  Its instruction pointer
:  0-15
|  $22
:  Its user and lock flags
:  6-7
|  $30-$32
:  The board's flags, user data and screen
:  0-15
|  $38-$3B
:  Its exits east, north, west and south
:  0-15
|  $40-$43
:  The saved overlay tile's kind, colour, parameter and stat
:  0-7
|  $70-$77
:  Registers A to H
:  0-15

A form cannot store to the overlay tile. *ED5* cannot store to a register or an inverted field.

## Calculations

The text of *ED* '=' is a small program, in which each character is a step. It works on two values, W
and Z, which both start as the parameter value. For example, "3+P" adds 3 to the parameter.

*A* to *H*, *K*, *L*, *M*, *N*, *T*, *P*, *S*, *X*, *Y*
	Store W: in a register; the saved tile's kind, colour, parameter or stat; its colour, unless the
	user has turned default colours off; the parameter value; a copy of the selected stat; the
	cursor's column or row.

The same letters in lower case
	Z becomes W, and W becomes that value.

*0* to *9*
	Z becomes the digit. A number has only one digit.

*+ - \* & | ^ < >*
	W becomes W combined with Z. The last two shift.

*.*
	Exchange W and Z.

*?* and *!*
	Stop if W is zero; unless it is.

## Colon commands

The text of *ED* ';' is a command that edits the board. For example, "%/b place" places the brush
all round the border.

A command is [_prefix_][_x_,_y_[:_x_,_y_]][_filter_...] _name_ [_argument_].

The prefix is *%* for the board, *.* for the cursor, or *&* or *~&* for the marked or unmarked
positions. Points can follow only the last two, or stand alone; with no name, a point moves the
cursor. A coordinate is a number, or relative to the cursor's _c_: nothing is _c_, a lone sign steps
by one, +_n_ is _c_ + _n_, and -_n_ is _n_ - _c_. Without a filter, *&* or *~&*, the editor does not
check that a point is on the board, and can crash. To reach beside the cursor, use the offset filter:
*.~+0+1*.

There can be 12 filters, and *~* inverts one: *[*_tile_*]*, *[=*_tile_*]* and *[\_*_tile_*]* (either
layer, main, under), *&* and */x* (the two grids of marks), an offset such as *+1-2*, */b* (the
border), */s* (a stat), */m* (a pattern), */r* (at random), */C* and */T* (take the colour or the
tile), and */q* and */Q* (the tile queue). A tile is written as <_cc_>_Name_<_pp_>, where the
hexadecimal colour and parameter are optional.

At the cursor, unless a range is given
	*place*, *write*, *writeunder*, *floorplace*, *delete*, *deletex*, *color*, *overcolor*,
	*overplace*, *overdelete*, *exchangelayer*, *mark*, *unmark*, *toggle*, *markonly*, *modify*

On the board, unless a range is given
	*count*; and with no marks or filters *hflip*, *vflip*, *ohflip*, *ovflip*, *crop*

With no range
	*boardinfo*, *reseed*, *status*, *debug*, *xmg*. From a table, *board*, *export* and *import* do
	nothing.

The argument of *modify* is words such as *mc=7* or *uop+$10*: layers (*u*, *m*, *o*), fields (*k*, *c*,
*p*), and one of *= + - & | ^* with a number. With no operator, the fields are copied from the brush,
or from the tile that */T* took.

With ';', a backquote before *A* to *H* stands for the register, and skips the command if that is
negative. Before *a* to *h* it stands for the register with a sign. Two backquotes stand for one.

# REVEALING LISTS

An entry is *ED* _match_,_look_, and *ED* 0 ends the list. Each position is shown as the first entry
that matches it says. The low byte of _look_ is a character and the high byte a colour, or 0 for the
tile's own. For example, *ED $2105,$4F3F* shows element 5 on the main layer as a white ? on red.

[[ *Match*
:[ *Meaning*
|  $001, $002
:  Every tile; one with a stat.
|  $004, $005
:  An unmarked position; a marked one.
|  $010 + _n_
:  An element of class _n_.
|  $100 + _n_
:  Element _n_.
|  $200 + _n_, $280 + _n_
:  Attribute bit _n_ is clear; is set.
|  $300 + _n_
:  Stat _n_, or with 0 none.
|  + $1000, $2000, $3000
:  Only on the under layer, the main layer or the overlay. Otherwise under, then main.
|  + $4000
:  Character 0 changes nothing, and 1 shows the parameter.
|  + $8000
:  The colour is combined with the one shown, by exclusive or.

# HOW THE TABLES ARE FOUND

*edlint*(1) follows first the roots with no second operand, then the other roots, then the addresses
in menu items. The first reference to a statement decides which kind of table starts there, and one
that is faulty is not followed. A root that is replaced later still counts.

Parameter editors may share a tail until one opens a form, and so may revealing lists. Otherwise a
table that runs into another is read no further. A statement may hold several whole instructions,
but an instruction cannot go on in the next statement. One with faulty operands gets one finding for
them and keeps its role, so that a heading still opens its form.

Lumps have no statements, and the zeros at the end of the code look like free memory. Each
instruction that is reached counts as a statement there.

# DIFFERENCES FROM EDITOPS.DOC

The author of Super ZZ Zero describes the tables in *editops.doc*, in the game's source. Where the
running editor departs from that file, this page and the tools follow the editor:

[[ *Subject*
:[ *editops.doc*
:[ *The editor*
|  Colour mode 5
:  17 times the current colour, plus the given colour
:  Uses only bits 0-2 of the current colour, and bits 3 and 7 of the given one
|  *ED4*
:  Sets a signed 32-bit register
:  The number is 0 to 65535, so -1 gives 65535
|  Targets $40-$43
:  Overlay values, for any item
:  A form shows them, but stores nothing; only *ED5* stores them
|  *ED5* on an inverted field
:  No exception
:  Stores nothing
|  *ED* ':'
:  Runs the string
:  Also cuts the string

# SEE ALSO

*edkit-asm*(5), *edlint-rules*(7), *edasm*(1), *edlint*(1), *edrun*(1)
