"""Sorts of nouns, which decide what can modify one and how it is referred to."""

from treepress.models.english.lexicon import words

PERSONS = words("""
    accountant accused actor actress administrator adult adviser advisor agent aide alumnus amateur
    ambassador analyst anchor applicant architect assailant assistant athlete attacker attorney aunt
    author baby bachelor baker banker barrister batsman beauty biker billionaire bishop blogger
    bomber boss bowler boxer boy boyfriend bride broadcaster brother builder burglar businessman
    butcher buyer bystander campaigner candidate captain cardinal carpenter celebrity ceo chair
    chairman chairwoman champion chancellor chef chief child citizen civilian cleric clerk client
    co-founder co-star coach colleague colonel commander commentator commissioner commuter composer
    conductor congressman congresswoman constable consultant consumer contestant cook cop coroner
    correspondent councillor counsel couple cousin creator cricketer critic curator customer dad
    dancer daughter dealer dean defendant defender delegate democrat deputy designer detective
    developer diplomat director diver doctor driver editor emperor employee engineer entrepreneur
    envoy executive expert explorer fan farmer father fighter filmmaker firefighter fireman
    footballer forward founder friend gardener general girl girlfriend goalkeeper golfer governor
    graduate granddaughter grandfather grandmother grandson guard guest guide gunman guy head heir
    hero hiker host hunter husband immigrant infant inmate inspector instructor inventor
    investigator investor judge junior keeper kid killer king lady landlord lawmaker lawyer leader
    lecturer legend lieutenant linebacker lover magistrate man manager mayor mechanic member
    merchant midfielder migrant militant millionaire miner minister mom monk mother mp mum murderer
    native neighbor neighbour nephew niece nominee nun nurse offender officer official opponent
    organiser organizer owner painter parent participant partner passenger passer-by passerby pastor
    patient pedestrian pensioner people performer person philosopher photographer pilot pioneer
    pitcher player plumber poet police policeman pope predecessor premier presenter president priest
    prince princess principal prisoner producer professor prosecutor protester pupil quarterback
    queen rapper rebel receiver referee refugee reporter representative republican researcher
    resident rider robber rookie runner sailor scholar secretary senator senior sergeant sheriff
    shopper singer singer-songwriter sister skipper soldier solicitor son songwriter speaker
    spokesman spokesperson spokeswoman spouse star striker student successor superintendent
    superstar supervisor supporter surgeon survivor suspect tailor teacher teammate teen teenager
    tenant thief toddler trader trainer traveler traveller treasurer tycoon uncle veteran vicar
    victim villager visitor volunteer voter waiter waitress widow wife winger winner witness woman
    worker wrestler writer youngster youth
""")
GROUPS = words("""
    agency airline alliance army association authority automaker band bank board body brand
    broadcaster business carmaker carrier chain charity club coalition commission committee company
    conglomerate corporation council court crew department developer distributor division family
    federation firm force foundation fund giant government group institute institution insurer jury
    lender maker manufacturer ministry network operator organisation organization outfit panel
    parliament party producer provider publisher regulator retailer side society squad staff startup
    subsidiary supplier team union unit university utility venture watchdog
""")
PLACES = words("""
    airport area bay beach borough building camp campus capital castle center centre church city
    coast colony community country county district estate factory farm field forest harbor harbour
    headquarters hill home hospital hotel house hub island kingdom lake mine mountain municipality
    museum nation neighborhood neighbourhood office palace park peninsula place plant port prison
    province region republic resort restaurant river road room school settlement shop site square
    stadium state station store street suburb territory town township valley venue village
""")
OFFICES = words("""
    captain chair chairman chairwoman chief dean director editor governor head king leader mayor
    minister president queen secretary speaker
""")
"""One person holds each at a time, so it needs no article: "Lee was mayor"."""
MEMBERS = words("member student resident native citizen graduate professor democrat republican")
"""Many people are each of these at once: "Lee was a member of the board"."""
KIN = words("""
    brother daughter father husband mother sister son widow wife
""")

MASS = words("""
    advice aid air alcohol ash beer blood bread cash clothing coal coffee concrete content damage
    data debris dust earth electricity energy equipment evidence flour food footage fruit fuel
    funding furniture gas glass gold grain grass heat help ice information jewellery jewelry
    knowledge land legislation luggage machinery mail material meat metal milk money mud music news
    oil paint plastic pollution power rain research rice rubbish salt sand sewage silver smoke snow
    software soil soup steel stuff sugar tea timber traffic training violence waste water weather
    wheat wine wood wool work
""")
"""These take "some", never "a"."""
UNMARKED_PLURALS = words("people police cattle staff personnel")
MEASURES = words("""
    age array campaign flurry form host number period price range round series spate string sum team
    term total variety wave
""")
"""With "of" these say little that the next noun does not: "a fresh round of talks" are talks."""
AMOUNTS = words("""
    % all billion both couple dozen each few group half handful hundred lot majority many million
    most much none number one pair percent plenty range remainder rest score series several some
    thousand total variety
""")
"""With "of" these count or measure another noun: "a dozen of the men" is about men."""

SHELL_NOUNS = words("""
    allegation amount attempt belief case chance claim concern cost degree difference doubt effect
    evidence extent fact fear hope idea impact issue kind level life manner means method name need
    news notion number one part percent period phrase place point possibility price process proof
    question rate reason rest result risk role rumor rumour sign sort speculation suggestion term
    thing time type use value view way word world
""")
"""What follows one of these is its content, or all its meaning: "the way that he left"."""
EVENT_NOUNS = words("""
    achievement act allegation amount blow case change charge claim concept condition crime decision
    decline decrease defeat departure development difference drop event example fact fall feat
    figure gain idea improvement increase jump level loss method move nothing offence offense
    outcome position practice process rate reason record reminder result reversal rise setback shift
    sign situation something step strategy sum tactic technique term time total trend victory view
    way
""")
"""After a comma these sum up the clause, and not the noun before: "..., a move that failed"."""
