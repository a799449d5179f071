	ED1 3
	ED 1,"Items:"
	ED 'K',"Key",4,$0000
	ED 'K',"Keg",5,$0000
	ED 2
