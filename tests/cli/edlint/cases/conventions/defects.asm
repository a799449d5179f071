; The editor's defects, and the arguments of commands.
	ED1 1
	ED 1,"Tools:"
	ED 'G',"Gem",3,$0000
	ED 'A',"Kind 3",LIST3,$8000 ; expect: wrong-table-kind
	ED 'B',"Kind 4",LIST4,$8000 ; expect: wrong-table-kind
	ED 'C',"Kind 5",LIST5,$8000 ; expect: wrong-table-kind
	ED 'D',"Stats",STATS,$8000 ; expect: wrong-table-kind
	ED 'E',"By hand",HAND,$8000
	ED 2
LIST3	ED $2103,$0C23
	ED 0
LIST4	ED $2104,$0C23
	ED 0
LIST5	ED $2105,$0C23
	ED 0
STATS	ED $0002,$0C23
	ED $0001,$0720
	ED 0,0
HAND	ED $0104,5
	ED 0

	ED0 3
	ED 'H',"Gem"
	ED2 'N',"~Delay: ",$2070,0,9
	ED 'O',$0000 ; expect: option-group-hidden
	ED2 'O',"D~ull",0
	ED ':',"[Gem] mark" ; expect: colon-cut-string
	ED ':',"-1,+0 place" ; expect: colon-off-board
	ED ':',"+1,+0 color 4F" ; expect: colon-cut-string, colon-off-board
	ED ':',"-,-:+,+ hflip" ; expect: colon-off-board
	ED ';',"mod mz=9" ; expect: colon-syntax
	ED ';',"mod mc!9" ; expect: colon-syntax
	ED ';',"mod mc=9x" ; expect: colon-syntax
	ED ';',"mod mc=" ; expect: colon-syntax
	ED ';',"mod mc=256" ; expect: colon-syntax
	ED ';',"mod c=9" ; expect: colon-syntax
	ED ';',"mod umc+$1F  okp mk-1"
	ED ';',"status x" ; expect: colon-syntax
	ED 0

	ED1 65
	ED 2,60,25,1,0
	ED ':',"0,0:59,24 place"
	ED ':',"0,0:60,24 place" ; expect: colon-off-board
	ED ':',"0,0:99,99/b place"
	ED 0
