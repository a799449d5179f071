	ED1 3
	ED 1,"Items:"
	ED2 'k',"Key",4,$0000
	ED 0
