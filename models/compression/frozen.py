"""The word lists that the features of format 1 read.

Stored weights depend on them, so they are copies that never change, whatever the lexicon does.
"""

from treepress.models.english.lexicon import words

STOP_WORDS = words("""
    a about after all also an and any are as at be been before being both but by can could did do
    does for from had has have he her him his i if in into is it its just may me might more most
    must my no not now of on one only or other our out over said she should so some such than that
    the their them then there these they this those to too under up us very was we were what when
    where which while who will with would you your 's n't
""")
NEGATIONS = words("""
    not n't n’t no never neither nor none nobody nothing nowhere no-one hardly scarcely barely
    rarely seldom without cannot
""")
TIME_NOUNS = words("""
    a.m a.m. afternoon am apr apr. april aug aug. august autumn centuries century dawn day days dec
    dec. decade decades december dusk evening feb feb. february fortnight friday gmt hour hours jan
    jan. january jul. july jun. june mar. march may midday midnight minute minutes monday month
    months morning night noon nov nov. november o'clock oct oct. october p.m p.m. pm quarter
    saturday season second seconds sep sep. sept sept. september spring summer sunday thursday today
    tomorrow tonight tuesday utc wednesday week weekend weeks winter year years yesterday
""")
