; Which references are followed, where walks stop, and what counts as unused.

	ED1 5,FORM ; expect: wrong-table-kind
	ED0 9,MENU ; expect: wrong-table-kind
	ED0 256 ; expect: unknown-root
	ED 'Q'
	ED1 130 ; expect: unknown-root
	ED 'Q'
	ED1 64 ; expect: root-missing-value
	ED 'Q'

	ED1 1
MENU	ED 1,"Runs into a menu"
	ED 'A',"Label alone",ALONE,$8000 ; expect: bad-address
	ED 'B',"Past the end",$7000,$C000 ; expect: bad-address
	ED 'C',"List",LIST,$C000
	ED 'D',"Editor",OPEN,$8000 ; expect: fall-through
	ED1 2
	ED 1,"Runs into a command"
	ED 'A',"Second list",EARLY,$C000 ; expect: missing-end
	ED1 3
	ED 0,1,$0000
	ED 2 ; expect: unreachable-code

ALONE
	ED 'E'
ONE	ED 'E' ; expect: unreferenced-table
	ED 0
TWO	ED 0 ; expect: unreferenced-table

LIST	ED $2101,$0C23 ; expect: missing-end
	ED0 1
FORM	ED 'H',"The form is closed"
	ED 'E' ; expect: fall-through
OPEN	ED 'C' ; expect: missing-end
	ED1 65
	ED 2,60,25,1,0
	ED0 2
	ED 'C'
	ED 2,1,1,1,0 ; expect: new-board-header
	ED 0

EARLY	ED $1000,$0C23 ; expect: reveal-early-end
	ED $22A0,$0C23 ; expect: reveal-unknown-code
	ED $4102,$0002 ; expect: reveal-unknown-code
	ED $0903,$0C23 ; expect: reserved-bits
	ED $2104 ; expect: operand-count
	ED $2000 ; expect: reveal-early-end

	ED0 3 ; expect: bad-address
