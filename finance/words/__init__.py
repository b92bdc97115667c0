"""Numbers, amounts, rates, tenures and dates, read from English, Hindi and Hinglish.

Text is folded, cut into tokens and read once by `figures.find_figures`. Amounts, rates and tenures are views of that
one reading, so the planner, the tools and the guard cannot disagree about what a sentence says. Every result carries
`start` and `end` offsets into the original text, and the work is linear in its length.
"""
