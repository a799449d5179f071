; Editor tables. Assemble them with 'edasm -e'.

	ED1 64,50                                       ; the text editor's margin
	ED0 8,$0005                                     ; element 8 has the default parameter 5
	ED0 12,$0100                                    ; element 12 asks for a character

	ED1 1                                           ; the menu of F1
	ED 1,"Things:"                                  ; menu heading
	ED 'K',"Key",7,$0000                            ; menu item: places element 7 in the current colour
	ED 'D',"Door",6,$040F                           ; menu item: places element 6 in white on the current foreground
	ED 'O',"Flask of oil",8,$0106                   ; menu item: places element 8 in brown on the current background
	ED 'L',"Street lamp",9,$010E                    ; menu item: places element 9 in yellow on the current background
	ED 'C',"Chest",10,$036E                         ; menu item: places element 10 in yellow on brown
	ED 'S',"Sign",11,$0B6F                          ; menu item: places element 11 in white on brown; with a new stat
	ED 1,"Land:"                                    ; menu heading
	ED 'G',"Grass",1,$0302                          ; menu item: places element 1 in green on black
	ED 'P',"Path",2,$0306                           ; menu item: places element 2 in brown on black
	ED 'A',"Water",3,$0319                          ; menu item: places element 3 in light blue on blue
	ED 'W',"Wall",4,$0000                           ; menu item: places element 4 in the current colour
	ED 'X',"Secret wall",5,$0000                    ; menu item: places element 5 in the current colour
	ED 2                                            ; end of the menu

	ED1 2                                           ; the menu of F2
	ED 1,"Creatures:"                               ; menu heading
	ED 'B',"Bat",EDITOR_0308,$860E                  ; menu item: runs the editor at $0308 with the value 14; then sets the tile's default; then runs the tile's editor
	ED 'M',"Moth",EDITOR_0308,$860F                 ; menu item: runs the editor at $0308 with the value 15; then sets the tile's default; then runs the tile's editor
	ED 1,"People:"                                  ; menu heading
	ED 'L',"Lamplighter",$010D,$031F                ; menu item: places element 13 in white on blue; with stat 1
	ED 2                                            ; end of the menu

	ED1 3                                           ; the menu of F3
	ED 0,12,$1000                                   ; immediate command: types element 12 in the current colour

	ED1 7                                           ; the menu of F7
	ED 1,"Show:"                                    ; menu heading
	ED 'X',"Secret walls",REVEAL_0341,$C000         ; menu item: reveals with the list at $0341
	ED 'S',"Tiles with a stat",REVEAL_0344,$C000    ; menu item: reveals with the list at $0344
	ED 2                                            ; end of the menu

	ED0 9                                           ; the parameter editor of element 9
	ED 1,$0004                                      ; default: parameter 4
	ED 'H',"Street lamp"                            ; heading
	ED2 'N',"~Radius of light: ",$0030,1,12         ; number item: bits 0-3 of the parameter; 1 to 12
	ED2 'B',"A~lready lit",$0007                    ; check box: bit 7 of the parameter
	ED 0                                            ; end of the editor

	ED0 10                                          ; the parameter editor of element 10
	ED 1,$0031                                      ; default: parameter 49
	ED 'H',"The chest holds:"                       ; heading
	ED 'O',$0010                                    ; option group: bits 0-1 of the parameter
	ED2 'O',"~Nothing",0                            ; option
	ED2 'O',"~Oil",1                                ; option
	ED2 'O',"~Coins",2                              ; option
	ED2 'O',"A ~key",3                              ; option
	ED 'H',0                                        ; heading
	ED '/',$0010,$0006                              ; condition: shown for 1, 2 in bits 0-1 of the parameter
	ED2 'N',"~Amount: ",$0034,1,15                  ; number item: bits 4-7 of the parameter; 1 to 15
	ED '/',$0010,$0008                              ; condition: shown for 3 in bits 0-1 of the parameter
	ED2 'L',"Its colo~ur:",$0024                    ; colour item: bits 4-6 of the parameter
	ED '/',$0000,$FFFF                              ; condition: always shown
	ED2 'B',"~Trapped",$0003                        ; check box: bit 3 of the parameter
	ED 0                                            ; end of the editor

	ED0 11                                          ; the parameter editor of element 11
	ED 'E'                                          ; text editor
	ED 0                                            ; end of the editor

EDITOR_0308	ED3 14,5,15,7                           ; look-up
	ED '=',"KaT"                                    ; calculation
	ED '@',"FLIERS",2                               ; stat by name: speed 2 if it is new
	ED 'P',$FFFF,$4800                              ; placement: the saved tile's element in the current colour; with the selected stat; becomes the saved tile
	ED 0                                            ; end of the editor

	ED0 14                                          ; the parameter editor of element 14
	ED 1,$0006                                      ; default: parameter 6
	ED 'H',"Bat"                                    ; heading
	ED2 'N',"~Range of hearing: ",$0030,0,15        ; number item: bits 0-3 of the parameter; 0 to 15
	ED2 'B',"~Sleeps until disturbed",$0007         ; check box: bit 7 of the parameter
	ED 'H',0                                        ; heading
	ED 'H',"Near a lit lamp it:"                    ; heading
	ED 'O',$0014                                    ; option group: bits 4-5 of the parameter
	ED2 'O',"~Flees",0                              ; option
	ED2 'O',"~Circles",1                            ; option
	ED2 'O',"~Puts it out",2                        ; option
	ED 'H',0                                        ; heading
	ED2 'N',"~Delay of all fliers: ",$1070,1,9      ; number item: the speed; 1 to 9
	ED 0                                            ; end of the editor

	ED0 15                                          ; the parameter editor of element 15
	ED 1,$0008                                      ; default: parameter 8
	ED 'H',"Moth"                                   ; heading
	ED2 'N',"~Love of light: ",$0030,0,15           ; number item: bits 0-3 of the parameter; 0 to 15
	ED 0                                            ; end of the editor

	ED1 32,"Night"                                  ; the board info label for user flag 0
	ED1 36,"Lamps to light: "                       ; the board info label for the user data

REVEAL_0341	ED $2105,$4F3F                          ; revealing entry: element 5 on the main layer; shows character '?' in white on red
	ED 0                                            ; end of the list

REVEAL_0344	ED $C002,$7000                          ; revealing entry: a tile with a stat on the under or main layer; keeps its character with its colour XOR $70
	ED 0                                            ; end of the list

	ED1 65                                          ; the new-board editor
	ED 2,60,25,1,0                                  ; new-board header: 60 by 25; 1 stat
	ED ':',"boardinfo u3 =0"                        ; colon command
	ED 'P',4,$4307                                  ; placement: element 4 in light grey on black; becomes the saved tile
	ED ':',"%/b place"                              ; colon command
	ED 0                                            ; end of the editor
; edkit replaces this file until edited: 79712ca2
