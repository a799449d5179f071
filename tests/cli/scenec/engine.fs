\ A stand-in for VFXLand in gforth. It has only the engine's own words, which store into records as
\ the engine's do, and `report` prints what they stored. It is not VFX Forth, and draws nothing.

warnings off

: p   16 lshift ;
: p/  65536 swap */ ;
: z"  [char] " parse  dup 1+ allocate throw  dup >r  2dup + 0 swap c!  swap move  r> ;
: z>s ( z -- c-addr u )  dup begin dup c@ while 1+ repeat over - ;
\ As in the engine, a number with a point is no use here.
: integer  parse-name s>number? 0= dpl @ 0>= or abort" an integer is needed" drop ;

\ An object has the engine's 256 bytes, and then what the engine keeps in ways that are not known.
0 value me
: as  to me ;
: record  ( -- addr )  512 allocate throw  dup 512 erase ;
: getter  create , does> @ me + sl@ ;
: setter  create , does> @ me + l! ;
: pointer-getter  create , does> @ me + @ ;
: pointer-setter  create , does> @ me + ! ;

0 setter x!       4 setter y!        8 setter ix!      12 setter iy!
16 getter attr    16 setter (attr!)  24 getter bmp#    24 setter bmp#!   28 setter id!
256 setter iw!    260 setter ih!     264 pointer-getter name   264 pointer-setter name!
: xy!    y! x! ;
: flip!  12 lshift  attr $3000 invert and or (attr!) ;
: attr!  dup (attr!)  dup $1F and 1+ 16 * iw!  8 rshift $F and 1+ 16 * ih! ;

\ Bitmaps. A name that is no word yet is loaded into a free slot of its range.
create paths 128 cells allot   paths 128 cells erase
create header 24 allot
: path  ( slot -- addr )  cells paths + ;
: load-bitmap  ( slot z -- )  dup z>s file-status nip throw  swap path ! ;
: width  ( slot -- n )
    path @ z>s r/o open-file throw >r  header 24 r@ read-file throw drop  r> close-file throw
    header 18 + c@ 8 lshift  header 19 + c@ or ;
: free-slot  ( first -- slot )  begin dup path @ while 1+ repeat ;
: bitmap  ( first "name" -- slot )
    parse-name 2dup find-name ?dup if nip nip nip name>int execute exit then
    rot free-slot >r  2dup nextname r@ constant
    s" data/bitmaps/" 2swap s+ s\" \0" s+ drop  r@ swap load-bitmap  r> ;
: bitmap:  64 bitmap bmp#! ;
: sprite:
    bitmap: integer integer integer { w h frame }
    w iw! h ih!  frame bmp# width w / /mod  h * iy!  w * ix! ;

\ Prefabs and objects
create objects 1024 cells allot   0 value #objects
: copy  ( "prefab" -- )  parse-name evaluate me 512 move ;
: prefab:
    record as  16 iw! 16 ih!  -1 bmp#!
    parse-name 2dup nextname me constant  s\" \0" s+ drop name! ;
: like:  name copy name! ;
: instance:
    record as copy  0 0 xy!  me objects #objects cells + !  #objects 1+ dup to #objects id! ;
: at:  integer p integer p xy! ;
: id:  integer id! ;

\ Scenes
record constant scene
create layers record , record , record , record ,
0 setter s.w!       4 setter s.h!       264 pointer-setter s.zobj!
0 setter l.tw!      4 setter l.th!      8 setter l.parax!   12 setter l.paray!
16 setter l.scrollx!   20 setter l.scrolly!   24 setter l.bmp#!   264 pointer-setter l.zstm!
: s.layer  cells layers + @ ;
: [[  as ;
: ]]  scene as ;
: scene:
    parse-name 2drop  4 0 do i s.layer [[ 16 l.tw! 16 l.th! 1 p l.parax! 1 p l.paray! ]] loop ;
: ;scene ;
: tileset:  0 bitmap l.bmp#!  integer l.tw!  integer l.th! ;

\ A line for each record: its kind, its fields of 32 bits, and its name or path.
: .record  ( addr -- )  as  66 0 do me i 4 * + sl@ . loop  name if name z>s type then cr ;
: report
    depth abort" values are left on the stack"
    ." scene " scene .record
    4 0 do ." layer " i s.layer .record loop
    #objects 0 ?do ." object " objects i cells + @ .record loop
    128 0 do i path @ if ." slot " i . i path @ z>s type cr then loop ;
