 ED0 1,300 ; edlint: disable=root-value-undefined,menu-empty
; edlint: disable-file=bad-address
