"""The compiled sweep: a breadth-first flood that moves up to 256 positions at once.

A few of the freest vehicles are *inner*. Each way to park them is one bit of four words: one
vehicle's offset chooses the word, and the others' are the mixed-radix digits of the bit's number.
All other vehicles, the red car among them, are *outer*, and each way to park those is a *node*. A
set of positions is then four words for each node.

Take a 5 × 5 lot with B, which has three offsets, and C, which has four, as the digits of one word:

      col 0 1 2 3 4          bit             0 1 2   3 4 5   6 7 8   9 10 11
    row 0 . . . B .          B's offset      0 1 2   0 1 2   0 1 2   0  1  2
    row 1 . . C B .          C's offset      0 0 0   1 1 1   2 2 2   3  3  3
    row 2 A A C B . →
    row 3 . . . . .          this position   0 0 0   1 0 0   0 0 0   0  0  0
    row 4 . . . . .          B slides        0 0 0   0 1 1   0 0 0   0  0  0    shifts by 1
                             C slides        1 0 0   0 0 0   1 0 0   1  0  0    shifts by 3
                             A can step on   1 1 1   0 0 0   0 0 0   1  1  1    a mask

An inner slide is a shift within the word, masked by the positions that the node leaves legal. An
outer slide is an *edge* to another node, with a mask of the positions that leave its way clear. A
node's edges are worked out once, when the flood first comes to it, and serve every later flood.

A *ring* holds the positions at one distance from the start. A vehicle is *flat* if it lies along a
row, and *upright* if it lies along a column. The modules are:

wide      four words as one value
layout    a lot's tables: which vehicles are inner, and what each slot of a vehicle rules out
flood     nodes, edges, and the two ways to spread over them
queries   par, a solution, the farthest position, and a roster's hardest
idle      which vehicles matter
walk      a random walk over rosters, towards a band of pars
census    every minimal lot
"""
