; Rules that depend on the way by which an instruction is reached.

	ED1 1
	ED 1,"Tools:"
	ED 'A',"Sets A",SETS,$8000
	ED 'B',"Does not",READS,$8000
	ED 'C',"Places twice",TWICE,$8400 ; expect: follow-up-skipped
	ED 'D',"After the K",LAST,$8200 ; expect: follow-up-skipped
	ED 'E',"Before the K",KIND,$8200
	ED 'F',"Lists",PAIR,$C000
	ED 'G',"Lists",MARKS,$C000
	ED 'H',"Lists",BITS,$C000
	ED 'I',"Lists",TAIL,$C000
	ED 2

SETS	ED4 A,1
READS	ED '=',"aP" ; expect: register-unset
	ED '=',"aP"
	ED5 B,6,$0070 ; expect: register-unset
	ED5 D,2,$72F0 ; expect: register-unset
	ED ';',"`D,`e" ; expect: colon-off-board, register-unset
	ED 'E' ; expect: stat-unavailable
	ED 0

KIND	ED '=',"K"
LAST	ED '=',"P"
TWICE	ED 'P',1,$4000
	ED 'P',2,$0000
	ED 0

	ED0 1
	ED ':',"mark"
	ED5 A,2,$2070 ; expect: stat-unavailable
	ED 'S',0
	ED 'H',"No stat"
	ED '/',$1000,$0002 ; expect: stat-unavailable
	ED 'E' ; expect: stat-unavailable
	ED2 'B',"~After the form",$0000 ; expect: form-item-outside-form
	ED2 'B',"~Not again",$0001
	ED 0

; Of two defaults that reach the form, one does not fit.
	ED0 2
	ED 1,$0000
	ED0 3
	ED 1,$0001
	ED 'H',"Shared"
	ED2 'N',"~Size: ",$0030,1,9 ; expect: default-out-of-range
	ED 0

PAIR	ED $0002,$0C23
	ED $1305,$0C23 ; expect: reveal-shadowed
	ED $1101,$0C23,$2101,$0C23
	ED $0101,$0C23 ; expect: reveal-shadowed
	ED $2300,$0C23
	ED $3101,$0C23 ; expect: reveal-shadowed
	ED 0

MARKS	ED $1004,$0C23
	ED $3004,$0C23 ; expect: reveal-shadowed
	ED $2005,$0C23
	ED $0001,$0C23 ; expect: reveal-shadowed
	ED 0

BITS	ED $3209,$0C23
	ED $3289,$0C23
TAIL	ED $0101,$0C23 ; expect: reveal-shadowed
	ED 0
