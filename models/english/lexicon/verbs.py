"""Classes of verbs, as lemmas unless a list says otherwise."""

from treepress.models.english.lexicon import words

_IRREGULAR = words("""
    arise:arose awake:awoke bear:bore beat:beat become:became begin:began bend:bent bet:bet bid:bid
    bind:bound bite:bit bleed:bled blow:blew break:broke breed:bred bring:brought build:built
    burst:burst buy:bought cast:cast catch:caught choose:chose cling:clung come:came cost:cost
    creep:crept cut:cut deal:dealt dig:dug do:did draw:drew drink:drank drive:drove eat:ate
    fall:fell feed:fed feel:felt fight:fought find:found flee:fled fling:flung fly:flew
    forbid:forbade forget:forgot forgive:forgave forsake:forsook freeze:froze get:got give:gave
    go:went grind:ground grow:grew hang:hung have:had hear:heard hide:hid hit:hit hold:held
    hurt:hurt keep:kept kneel:knelt know:knew lay:laid lead:led leave:left lend:lent let:let
    light:lit lose:lost make:made mean:meant meet:met pay:paid put:put quit:quit read:read rid:rid
    ride:rode ring:rang rise:rose run:ran say:said see:saw seek:sought sell:sold send:sent set:set
    shake:shook shed:shed shine:shone shoot:shot shrink:shrank shut:shut sing:sang sink:sank sit:sat
    slay:slew sleep:slept slide:slid sling:slung slit:slit speak:spoke speed:sped spend:spent
    spin:spun spit:spat split:split spread:spread spring:sprang stand:stood steal:stole stick:stuck
    sting:stung stride:strode strike:struck string:strung strive:strove swear:swore sweep:swept
    swim:swam swing:swung take:took teach:taught tear:tore tell:told think:thought throw:threw
    thrust:thrust tread:trod wake:woke wear:wore weave:wove weep:wept win:won wind:wound wring:wrung
    write:wrote
""")
PAST_TENSES = dict(pair.split(":") for pair in _IRREGULAR) | {"relay": "relayed"}
PREFIXES = words("re un out over under up with mis fore broad co- re-")
"""A verb keeps its past tense after one of these: "withdrew"."""

INTRANSITIVE = words("""
    act agree air appear arise arrive become begin belong campaign cease chart close collaborate
    collapse come compete consist continue contribute crash date debut decline depart depend descend
    die differ disappear disband emerge emigrate end enlist enrol enroll escape evolve exist expand
    fail fall fight figure finish flee flourish function go graduate grow happen immigrate last
    lecture lie live merge move occur open originate participate peak play premier premiere proceed
    progress prosper relocate rely remain reopen reside resign respond result retire retreat return
    revert rise run sail serve settle shrink sink sit speak specialise specialize stand start stay
    study succeed survive travel vary walk work
""")
"""These commonly have no object, so the want of one is no sign of a passive."""

RESULTS = words("""
    affect alarm allow anger annoy boost bring cause confuse contribute cost create culminate damage
    delay delight destroy disappoint eliminate embarrass enable encourage end ensure force frustrate
    give happen harm help hurt imply improve increase indicate infuriate injure kill lead leave let
    lower make mark mean necessitate occur pave permit please prevent prompt prove push put raise
    reduce reflect render require result ruin shock slow spark suggest surprise trigger upset worry
    wound
""")
"""The subject of one of these may be a whole event: "He was late, which annoyed her"."""

CONTAINING = words("star feature include contain comprise consist")
ATTAINING = words("beat become earn enter gross peak reach receive sell spend surpass take top win")
"""These tell of something done once, even beside a main verb in the present."""
ATTRIBUTES = (CONTAINING | ATTAINING) | words("""
    be carry connect cover cross flow follow form have hold join link measure offer pass provide
    replace represent run serve span use weigh
""")
"""These tell what a thing itself has, does or attains, and not what comes of an event."""

INTENSIONAL = words("""
    act aim allow ask avoid await ban call consider demand deny deserve discuss expect fail hate
    hope imagine intend involve lack like look love mean need offer order plan prefer pretend
    prevent promise propose refuse require resemble search seek seem target try urge wait want wish
""")
"""The object of one of these need not exist: "He wants a boat"."""

SMALL_CLAUSE = words("""
    catch declare find get have hear keep leave make report see show spend want watch
""")
"""In "found a man lying there" the participle belongs to the verb, and not to the noun."""
NAMING = words("call name consider dub nickname deem label term entitle brand elect appoint")
"""These take two objects, or one in the passive: "was named captain"."""
IDENTIFYING = NAMING | words("know bear play voice portray")
"""As participles these say who someone is: "known as", "born in", "played by"."""
ACCUSING = words("accuse charge suspect blame indict rumour rumor")
"""Like a verb of speech, each makes a claim of the infinitive or gerund after it."""
ANNOUNCING = words("say announce confirm add")
OWN_ACTS = words("""
    accept acquire adopt agree amend appeal apply appoint approve ask begin bid buy call cancel
    choose close complete cut decide declare delay drop elect end enter extend file form hire hold
    increase intend introduce issue join launch lay leave lend lift lower make meet merge name offer
    open order pay plan postpone propose purchase quit raise reach recall reduce refuse reject
    release reopen repurchase resign restart resume retain retire review revise seek sell send set
    shut sign start step stop submit sue suspend sweeten terminate vote withdraw
""")
"""These are within their subject's power, so its own word on one is as good as any."""
DENIALS = words("deny doubt ask urge hope fear")
"""Verbs of speech that may hold of two things together and of neither alone."""
HARMING = words("kill injure wound")
ENDINGS = words("die kill murder drown destroy demolish collapse close death killing")
"""After one of these, verb or noun, its subject is spoken of in the past."""

STATES = words("""
    abbreviated accused affected aged aimed armed attached attributed backed based believed called
    chaired comprised connected considered covered dedicated designed devoted dressed dubbed due
    employed entitled equipped estimated expected filled headed headquartered housed intended
    involved known led lined linked listed located managed married named needed nicknamed operated
    owned parked played portrayed powered priced ranked referred regarded related required run said
    scheduled shaped shared shortened situated slated spelled spelt spoken stationed stored styled
    stylized supported surrounded suspected thought titled used valued voiced wanted worth
""")
"""Participles, not lemmas, that tell how a thing is. Others tell what once happened to it."""
HABITS = words("""
    applied baked brewed caught celebrated coated cooked eaten exported fitted found grown held
    imported kept made marked mined observed offered painted practiced practised printed produced
    seen served shown sold stuffed taught worn woven wrapped written
""")
"""Participles that tell how a thing is, unless they have a date or an agent."""
MAKING = words("""
    build found establish write publish release design make direct produce open create form
    construct paint compose develop record discover launch complete devise invent introduce
""")
"""As participles these describe a work or a building, and seldom the subject of the sentence."""
MOVING = words("carry fly head sail tow transport travel")
"""What a vehicle is busy doing. Other things seldom suit a progressive: not "was listing"."""
PREPOSITIONAL = words("""
    according assuming barring beginning starting concerning considering depending excluding
    following including regarding pending owing ranging judging given compared provided
    combined coupled followed granted taken put
""")
"""Participles that serve as prepositions, and have no subject."""
STATIVE = words("""
    adjoin affect allege allow amount ban be bear believe belong border cite comprise connect
    consist contain cost cover date describe detail encompass exist feature govern have indicate
    involve know lack last link mean measure number own possess relate represent require resemble
    result say see show span star state suggest surround total underlie want weigh wish
""")
"""These have no progressive: not "was containing"."""
