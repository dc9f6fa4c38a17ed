"""Reading lots from files, in three steps.

1. Decode. `blocks` splits text into lots, each under its `headings`; the `text_*` modules say
   which lines make a lot. `objects` and `fields` do the same for JSON, XML and tables of levels.
2. Find the shape. A lot is a `matrix` of cells or a `vehicle_table`. `synonyms` names the fields.
3. Resolve. `resolve` settles the origin, the size, the exit and the `red_car`. It takes the one
   reading that fits, with a note of what it assumed, or names the option that would decide.
"""
