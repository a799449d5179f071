instance: [dukc] at: 1 2
instance: [duck] at: 1,5 2
