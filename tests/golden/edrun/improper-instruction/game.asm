	ED1 1
	ED 0,3,$0800

	ED0 3
	ED 'H',"Sign"
	ED 'E'
	ED2 'B',"~Lit",$0000
	ED 0
