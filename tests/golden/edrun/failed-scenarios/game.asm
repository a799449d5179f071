GEM	IS 1
DOOR	IS 2

	ED1 1
	ED 1,"Items:"
	ED 'G',"Gem",GEM,$030B
	ED 'D',"Door",DOOR,$040F
	ED 2
