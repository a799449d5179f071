; Two people's additions to one game, each right on its own.

WALL	IS 2
TRAP	IS 21
TURRET	IS 13
MINE	IS 14

	ED1 4
	ED 1,"Machines:"
	ED 'T',"Turret",MACHINE,$8200+TURRET ; expect: follow-up-no-default
	ED 'M',"Mine",MINES,$8200 ; expect: follow-up-skipped
	ED 'T',"Trap",TRAP,$0304 ; expect: menu-key-duplicate
	ED 2
	ED 'W',"Wall",WALL,$0000 ; expect: unreachable-code
	ED 2

	ED1 7
	ED 1,"Show:"
	ED 'T',"Traps",TRAPS,$C000
	ED 2

	ED1 7 ; expect: root-redefined
	ED 1,"Reveal:"
	ED 'S',"Stats",STATS,$8000 ; expect: wrong-table-kind
	ED 2

MACHINE	ED '=',"K"
	ED '@',"MACHINES",2
	ED 'P',$FFFF,$4800
	ED 0

MINES	ED '@',"Machines=1",4 ; expect: stat-speed-conflict
	ED '=',"cP" ; expect: register-unset
	ED 'P',MINE,$1800
	ED 0

	ED0 TURRET
	ED 1,$0240
	ED 'H',"Turret"
	ED2 'N',"~Rate: ",$0034,5,15 ; expect: default-out-of-range
	ED2 'N',"~Range: ",$1170,0,99 ; expect: hotkey-duplicate
	ED2 'N',"~Shots: ",$1134,0,9 ; expect: field-overlap
	ED 'M',$0070 ; expect: field-overlap
	ED 0

TRAPS	ED $0100+TRAP,$0C5E
	ED $2100+TRAP,$045E ; expect: reveal-shadowed
	ED 0

STATS	ED $C002,$7700
	ED 0

OLDMINE	ED 'P',MINE,$4000 ; expect: unreferenced-table
	ED 0
