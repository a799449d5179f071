\ edkit's words for VFXLand scripts, on top of the engine's own. See edkit-scene(5).
\
\ Include this file after the engine and before the prefabs. It needs these words of the
\ engine: me p xy! l.parax! l.paray! load-bitmap
\
\ It is tested in gforth, with a stand-in for the engine, and not in VFX Forth.

decimal

\ The fields of an object's record have 32 bits.
1 cells 4 = [if]
    : edkit-field@  ( offset -- n )  me + @ ;
    : edkit-field!  ( n offset -- )  me + ! ;
[else]
    : edkit-field@  ( offset -- n )  me + sl@ ;
    : edkit-field!  ( n offset -- )  me + l! ;
[then]

\ Numbers that follow a word

: edkit-word  ( "word" -- c-addr u )
    parse-name  over c@ [char] + = if 1 /string then ;

: edkit-integer  ( "n" -- n )  edkit-word evaluate ;

\ The digits after a point, to the nearest 1/65536.
: edkit-fraction  ( c-addr u -- p )
    0 swap begin dup while
        1- >r  over r@ + c@ [char] 0 -  17 lshift +  10 /  r>
    repeat drop nip  1+ 2/ ;

: edkit-decimal  ( "n.n" -- p )
    edkit-word  2dup s" ." search nip nip 0= if evaluate p exit then
    over c@ [char] - =  dup >r  if 1 /string then
    0 0 2swap >number  1 /string edkit-fraction  nip swap p +
    r> if negate then ;

\ The transform. A game that has these setters keeps its own. Drawing by them is the game's job.

[undefined] sprex/  [if] : sprex/   ( -- )    16 edkit-field@ $80000000 or 16 edkit-field! ; [then]
[undefined] angle!  [if] : angle!   ( p -- )  36 edkit-field! ; [then]
[undefined] scalex! [if] : scalex!  ( p -- )  40 edkit-field! ; [then]
[undefined] scaley! [if] : scaley!  ( p -- )  44 edkit-field! ; [then]
[undefined] ofsx!   [if] : ofsx!    ( p -- )  48 edkit-field! ; [then]
[undefined] ofsy!   [if] : ofsy!    ( p -- )  52 edkit-field! ; [then]
[undefined] orgx!   [if] : orgx!    ( p -- )  56 edkit-field! ; [then]
[undefined] orgy!   [if] : orgy!    ( p -- )  60 edkit-field! ; [then]

: scale:  ( "x" "y" -- )  edkit-decimal scalex!  edkit-decimal scaley!  sprex/ ;

\ A record starts with a scale of 0, which must become 1 when the transform is turned on.
: angle:  ( "degrees" -- )
    16 edkit-field@ $80000000 and 0= if
        40 edkit-field@ 0= if 1 p scalex! then
        44 edkit-field@ 0= if 1 p scaley! then
    then
    edkit-decimal angle!  sprex/ ;

: custom:  ( "value" "offset" -- )  edkit-integer edkit-integer edkit-field! ;

\ Spellings that edkit reads, and no longer writes

: at:  ( "x" "y" -- )  edkit-decimal edkit-decimal xy! ;

[undefined] parallax [if] : parallax  ( px py -- )  l.paray! l.parax! ; [then]

create edkit-path 1040 allot

: edkit-bitmap-path  ( c-addr u -- z )
    edkit-path 1040 erase
    s" data/bitmaps/" edkit-path swap move
    1024 min  edkit-path 13 + swap move  edkit-path ;

: slot:  ( "name" "n" -- )
    >in @ >r  parse-name edkit-bitmap-path  edkit-integer  tuck swap load-bitmap
    r> >in @ >r  >in !  constant  r> >in ! ;
