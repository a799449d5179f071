; The world defines WALL (2), GEM (3) and BAT (11), and no other element.

	ED1 1
	ED 1,"Things:"
	ED 'E',"Empty",0,$0000
	ED 'G',"Gem with stat 1",_GEM+$0100,$0000
	ED 'X',"Removed",4,$0000 ; expect: undefined-element
	ED 'L',"List",LIST,$C000
	ED 2

	ED0 0,1
	ED0 200,1 ; expect: undefined-element

	ED0 _BAT
	ED 'P',$FFFF,$0000
	ED 'P',12,$0000 ; expect: undefined-element
	ED 'V',$80,$08,$B1
	ED ';',"%[wall] place <0E>GEM<01>"
	ED ';',"%[_Wal] delete" ; expect: unknown-element-name
	ED ';',"write _GEM" ; expect: unknown-element-name
	ED4 A,1
	ED ';',"place Key`A"
	ED ';',"`A,`A place Key1" ; expect: unknown-element-name
	ED 0

LIST	ED $3180,$0C23	; on the overlay the kind is flags
	ED $0100,$0C23
	ED $1105,$0C23 ; expect: undefined-element
	ED 0
