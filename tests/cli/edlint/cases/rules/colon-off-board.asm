; On the last row, the position below the cursor is not on the board.
	ED0 1
	ED ';',"+0,+1 overcolor 1F" ; expect: colon-off-board
	ED ';',".~+0+1 overcolor 1F"
	ED ';',"-,-:+,+/b overcolor 1F"
	ED ';',"&+1,+0 place"
	ED ';',"+1,+0 mark"
	ED ';',"5,+0 place"
	ED ';',"99,99 place"
	ED 0
