edkit-asm(5)

# NAME

edkit-asm - the assembly language of Super ZZ Zero, and the lump files made from it

# DESCRIPTION

A game for Super ZZ Zero has a program, which holds its rules, and editor tables, which define the
menus and forms of its board editor. One assembly source describes both. Each is a memory of 65,536
_cells_ of 16 bits, and has its own numbered strings. This page gives the language that *edasm*(1)
reads and the file that it writes. What the editor makes of its cells is in *edkit-tables*(5); what an
instruction does in the game is the engine's affair.

A number with *$* is hexadecimal. A _blank_ is a space or a tab.

# LINES

```
LOOP	PEEK A,COUNT	; a label, a mnemonic, operands and a comment
	JNZ A,LOOP
```

A line ends with LF or CRLF, and a byte order mark is skipped. Bytes are never decoded, so a string
holds whatever the file does. Letter case matters everywhere.

A *label* starts in column 1. It is a name of 2 to 80 of the characters *A*-*Z*, *0*-*9*, *\_* and
*?*, starting with a letter or *\_*, and may have a colon after it. Mnemonics are not reserved. It
takes the address of the game's next cell, unless *IS*, *ISNT* or an editor line gives it another
value.

The labels *0H* to *9H* can be defined many times, each time with a statement on the same line. *1B*
is the nearest *1H* on an earlier line, and *1F* the nearest on a later one.

Blanks may stand before an operand, but not before a comma or around a *+* or *-*.

# EXPRESSIONS

An expression is terms joined by *+* and *-*, with an optional sign in front. It is worked out in 32
bits, and is signed.

*123*, *$7F*
	A number of at most 32 bits. Hexadecimal digits are upper case.

*'c'*
	The code of one byte. *''* is 0.

*"text"*
	The number of a string of at most 80 bytes. Equal strings share a number, and *""* is 0. The
	others are numbered as they first appear, except that those only in *ASS* lines come last.

_NAME_, *1B*, *1F*
	A label, a constant or an element.

*@*
	The address of the game's instruction or cell being written, even in an editor line.

*#A* to *#H*, *#S* to *#Z*
	The code of a register: 0 to 7, and 8 to 15. Before anything but a capital, *#* means nothing,
	though a sign after it replaces the sign before.

Strings and characters take the escapes *\\\\*, *\\'*, *\\"*, *\\r*, *\\n* and *\\x01* to *\\xFF*.

An expression that uses a later line is _forward_. An operand marked † below decides a size or an
address, and may not be forward. A value that fills a whole cell may be -65536 to 65535; its low 16
bits are stored.

# INSTRUCTIONS

An instruction is a mnemonic and two operands. The first is a register, *A* to *H*; some mnemonics
also take *S* to *Z*. *J* and *K* go with *LET*, *FLET*, *TLET*, *ADD*,
*SUB*, *POKE*, *PEEK*, *PEER*, *EQ*, *OREQ*, *JZ*, *JNZ*, *CASE* and *LOOP*.

The second operand decides the length:

[[ *Second operand*
:[ *Cells*
|  A register, *A* to *H* or *W* to *Z*
:  1
|  0 or 1, not forward
:  1
|  Any other value from -257 to 65536
:  2
|  Any other value †
:  4
|  *\**_address_, 0 to 255: the cell there
:  2
|  *%*_kind_*,*_source_*,*_value_
:  2, and those of the source

The _source_ is empty or 0, 1, a register that can be a second operand, *\**_address_ (one more
cell), or any other or forward expression (two more). The _kind_ limits the _value_:

[[ *Kind*
:[ *Value*
|  *%*, *%I*, *%M*
:  -256 to 255
|  *%B*, *%R*
:  0 to 255
|  *%L*, *%UR*, *%SR*
:  0 to 31
|  *%E*, *%SP*, *%SM*
:  0 to 15
|  *%W*, *%H*, *%XP*, *%YP*, *%SX*, *%SY*
:  -8 to 7
|  *%OT*, *%OF*
:  -3 to 4, or a register *A* to *H*
|  *%X*, *%Y*
:  *+*_R_*,*_n_ or *-*_R_*,*_n_, with any register but *J* and *K*, and _n_ † 0 to 7
|  *%BRD*
:  Anything; it is not used

Mnemonics whose first operand is *A* to *H*:
	ADD AND ANDN ASN1 ASUB BACK BTST CALS CAM CASE CHA CHAX CHEX CLAM CLAU COUN CWIN CWOE CWOT
	DCL DEAL DECL DIE DIR DIV DPUT DROP DTAK DYN EMAT EQ EXCH EXIT EXT0 EXT2 EXT4 EXT6 FLOA FORW
	FSEN GBF GBU GIP GMOV GOTO GPUS GRTR GSEN GSXY GTMC GTMK GTMP GTMS GTOC GTOK GTOP GTOS GTUC
	GTUK GTUP GTUS HELP ICG ICNT IFND IGET IGIV IMNU IMOV INCL INVE IPUT ITAK JEV JF JNEG JNZ JOD
	JPOS JT JZ KEYB KILM KILO KILU LESS LETL LITE LOCK LOG LOOP LSH M1L M2L MAX MEM MESS MIN MOD
	MOVE MTIL MUL OMOV OR OREQ OVM PAR PARC PARD PARG PARI PARK PARN PARY PBF PBU PEEK PEEL PEER
	PICK PIP PM1 PM2 PM3 PMOD POKE PROP PSD PSEN PSPD PSXY PTM PTMC PTMK PTMP PTMS PTOC PTOK PTOP
	PTOS PTSC PTSP PTU PTUC PTUK PTUP PTUS PUSH REGL REGS RETS REVB REWD RSH RSUB RUN SCAN SCFR
	SEEK SEND SFX SINK SKL SMOV SPIN SPOK STEX SUB TELE TEXT TMAT TSTB UMAT UNPC UPTO URSH UTIL
	VBC VBS VBT VGET VPUT WARP WEEK WOKE XOR XORN XYZ ZINF ZROT ZSEN

Mnemonics that also take *S* to *Z*:
	ABS BFLG BGIV BIT BLOC BTAK CALL CALM CALU CBC CBS CBT CORU CORV DEC EATT EJMP EXT1 EXT3 EXT5
	EXT7 FDEC FINC FLET GCOU GIVE GM1 GM2 GM3 GMOD GO GSD GSPD INC INEW INFO ITEM LAST LAY LET
	MNEW NEG NOT ONEW OPJ OPK PACK ROB SEX SGN SIM SIN SIO SIP SIU SIXY SWPA SWPB SWPC SWPD SWPE
	SWPF SWPG SWPH SWPJ SWPK SWPW SWPX SWPY SWPZ TAKE TDEC TINC TLET UNEW VSET ZEX

# PSEUDO-INSTRUCTIONS

The program starts at $100.

*AT* _address_ †
	Go on at _address_. A later cell replaces an earlier one.

*DATA* _value_,...
	One cell for each value.

*FILL* _count_ †[,_value_]
	_count_ cells of _value_, or of 0. An *@* in the value follows the cell. It must end below $FFFF.

*PT* "_text_"
	The bytes of the text, two to a cell and low byte first, and a zero byte.

*TA* _address_ †[,_value_]
	Store _value_, or the current address, at _address_, without moving.

*EV* _event_,_element_[,_value_]
	Set the handler of an event of an element (0 to 255) to _value_ or the current address. The
	event is 0 to 15, or the letter of a register.

*COM* _name_ †
	Start a script command: a link to the one before, and _name_. Cell $E2 points at the last.

_NAME_ *IS* _value_ †, _NAME_ *ISNT* _value_ †
	Give the label this value, or its complement.

*ASS* _value_[,_value_...]
	An error if a single value is 0, or if one of several is less than the one before.

*????*
	Show in a note how many of each numbered label came before.

# EDITOR LINES

These write the editor's memory, from $280 on. Without *edasm -e* their operands are not read. With
it, a label *on the same line* takes the editor's address; a label on a line of its own is always an
address in the game's program.

*ED* _value_,...
	One cell for each value.

*ED0* _element_ †[,_value_]
	Set the root of an element, 0 to 255, to _value_ or the current editor address.

*ED1* _number_ †[,_value_]
	The same for a numbered root, 0 to 127.

*ED2* _letter_,"_text_"[,_value_...]
	A form item. The first *~* is taken out of the text, and makes the byte after it the Alt key.

*ED3* _key_,_value_[,_key_,_value_...]
	A look-up of at most 255 pairs of bytes.

*ED4* _register_,_value_
	Set a register, *A* to *H*.

*ED5* _register_,_how_ †,_which_
	A transfer; _how_ is 0 to 15.

*ED6*, *ED7*
	Reserved. They take no operand and write nothing.

# LUMP FILES

The assembler's output and a world (*.sz0*) are both lumps back to back. A lump is a name, a NUL, a
length and that many bytes. The length is two 16-bit halves, the high one first; each half, like
every number inside a lump, has its low byte first. The output has these, in order:

*MEMORY*
	The program's cells. Zeros at the end are left out, from $100 on.

*TEXT*
	Its strings from number 1, each ended by a NUL. Absent if there are none.

*EVENT*
	4,096 cells: 256 elements for each of 16 events.

*DEBUG*
	With *-d*: a line _NAME_ *IS $*_value_ *;* _line_ for each element and label.

*MEMORY.ED*
	With *-e*: the editor's cells from $100, in runs. The low 6 bits of a run's first byte are its
	length less one, and the top 2 bits the bytes that each cell takes: 0, 1 or 2.

*TEXT.ED*
	With *-e*: the editor's strings, like *TEXT*.

Of a world, the assembler reads only the *ELEMENT* lump. If element 5 is named *DOOR*, then
*\_DOOR* is 5. Of two elements with one name the first wins, and a label may not take it.

# DIFFERENCES FROM SZ0ASM

*edasm* was compared with the source of *sz0asm* from before release 0.5.0, built with the later list
of mnemonics, and not with a released program. It gives the same bytes, oddities included: *%UR* and
*%SR* have each other's codes, and a cell that is not zero while later names still count as 0 makes
its lump longer. It differs only where *sz0asm* loses data, misreads a line or rejects a valid one, and
in that a disassembly gives only the editor's lumps (see *edasm*(1)).

It does not lose:

- a *TA* past the end of the program, a cell at $FFFF, or the first cell of a last *ED3*;
- the first line of a file with a byte order mark;
- forward references in a source from a pipe.

An *EV* with a forward operand sets only the event that it names.

It accepts a tab or several blanks after a mnemonic, blanks before a register, a comment right after
a label, and a forward value that fits once it is known.

It refuses:

- a mnemonic of more than four letters, and a label with a lower-case letter, with more than 80
  characters or that nothing could refer to;
- a numbered label alone on its line;
- a lone CR or a NUL in a line;
- a value that does not fit its cell or field, and code that runs past $FFFF;
- an *ELEMENT* lump that is cut short.

The *STR* pseudo-instruction of release 0.7.0, and mnemonics newer than the list above, such as *PEX*
and *GEX*, cannot be assembled. The cells for *J* and *K*, for *\**_address_ and for a source of 1
follow the engine's decoder and its release notes, and were not compared with a released *sz0asm*.

# SEE ALSO

*edasm*(1), *edlint*(1), *edkit-tables*(5), *edkit*(7)
