"""The words that say nothing of a text's subject."""

from treepress.models.english.lexicon import words

FUNCTION_WORDS = words("""
    a about above across after again against all along also although am among an and another any
    are around as at be because been before being below between both but by can could d did do
    does doing down during each either few for from further had has have having he her here hers
    herself him himself his how however i if in into is it its itself just ll m many may me might
    more most much must my neither no nor not now of off on once only onto or other our out over re
    s same several shall she should since so some still such t than that the their them themselves
    then there these they this those though through to too under until up upon ve very was we were
    what when where whether which while who whom whose why will with within without would yet you
    your
""")

NUMBERS = words("""
    two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
""")
"""Figures that are spelt out. "One" is more often something else."""
