; A faulty instruction gets one finding, and keeps its role.

	ED1 1
	ED2 1,"Still a heading" ; expect: ed2-mismatch
	ED 'A',"Its table is not unused",ONE,$8000,0 ; expect: operand-count
	ED 'B',7,TWO,$8000 ; expect: operand-type
	ED 'C',7,5,$8000 ; expect: operand-type
	ED "D","A string for a key",1,$0000 ; expect: operand-type
	ED 0,"Zero for a key",THREE,$8000 ; expect: menu-immediate-misplaced
	ED4 A,1 ; expect: ed2-mismatch
	ED 2,0 ; expect: operand-count

ONE	ED 0
THREE	ED 0

TWO	ED 'S',256 ; expect: operand-out-of-range
	ED 'E'
	ED 'P',1 ; expect: operand-count
	ED4 B,-1 ; expect: operand-out-of-range
	ED '=',"cdP"
	ED2 'H',"Still opens the form" ; expect: ed2-mismatch
	ED2 'X',"Skipped" ; expect: ed2-mismatch
	ED 'Q',1,2 ; expect: unknown-instruction
	ED2 'N',"~Delay",$2070,0,9
	ED 'O',$0010
	ED 'O',"Still an option",1 ; expect: ed2-mismatch
	ED 'C',"Still an item",$0070 ; expect: ed2-mismatch
	ED2 'N',"~D",$5000,70000,"x" ; expect: operand-type
	ED2 $142,"Cut to 'B'",$0000 ; expect: operand-out-of-range
	ED 0,'E' ; expect: operand-count

	ED0 1
	ED5 A,4,$5000 ; expect: ed5-no-transfer
	ED5 A,18,$0070 ; expect: reserved-bits
	ED 'V',0,256,0 ; expect: operand-out-of-range
	ED '@',"X",-1 ; expect: operand-out-of-range
	ED 1,-32769 ; expect: operand-out-of-range, misplaced-default
	ED '=',"a"+1 ; expect: operand-type
	ED 0

	ED0 2,"text" ; expect: operand-type
	ED1 33,5 ; expect: operand-type
	ED1 64,70000 ; expect: operand-out-of-range
