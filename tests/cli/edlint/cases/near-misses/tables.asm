; Unusual ways to lay tables out, all of them right.

	ED1 1,LATER	; an explicit address
	ED1 2,LATER	; two keys, one menu
	ED1 3,0	; no menu
	ED1 24
	ED 0,0,0	; places element 0
LATER	ED 1,0
	ED '0',"Exactly 24 characters ok",1,$0000,'Z',"5 ~ 6",1,$0000
	ED 1,"Exactly 28 characters, right"
	ED 'A',"Tail",TAIL,$8100
	ED 'B',"Whole",WHOLE,$8000
	ED 'C',"List",LIST,$C000
	ED 'D',"Its tail",REST,$C000
	ED 'E',"Empty list",NONE,$C000
	ED 'F',"Colours",1,$048F
	ED 'G',"Colours",1,$0588
	ED 'H',"A stat by number",$FF01,$02F0
	ED 2

	ED0 0,0
	ED0 1,255
	ED0 2,$100
	ED0 255,TAIL
	ED1 32,0
	ED1 39,""
	ED1 64,79
	ED1 65,0

; Only the second walk has a stat for 'E', and that is enough.
WHOLE	ED '=',"P"
TAIL	ED 'E',0

; One editor runs through another's default, and both reach the form.
	ED0 3
	ED 'C'
	ED0 4
	ED 1,5
	ED 'H',"Shared"
	ED2 'N',"~Size: ",$0070,1,9
	ED 'C','H',"A second form",0

; Two lists share a tail.
LIST	ED $2102,$0C23
REST	ED $2101,$0A23,$1101,$0A23
	ED $2002,$0A24
	ED $0301,$0A25	; on the under layer it still applies
	ED $229F,$0A26
	ED $121F,$0A27	; the other state, on another layer
	ED $0004,$0A28
	ED $4001,$0001
	ED 0,0

NONE	ED 0

; The last tables are nothing but zeros.
	ED0 5
	ED 0
	ED0 6
	ED 0
