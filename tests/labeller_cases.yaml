# Each tree has one word/tag/dependency/head for each token, then /lemma/entity where they matter.
# Each tuple is subject | relation | object | arguments…, then the context in brackets.

verbs:
  - sentence: The museum bought a painting from a dealer in 1998.
    tree: The/DT/det/1 museum/NN/nsubj/2 bought/VBD/ROOT/2/buy a/DT/det/4 painting/NN/dobj/2 from/IN/prep/2 a/DT/det/7
      dealer/NN/pobj/5 in/IN/prep/2 1998/CD/pobj/8//DATE ././punct/2
    tuples:
    - The museum | bought | a painting | from a dealer | in 1998
  - sentence: The ferry sails to Bergen.
    tree: The/DT/det/1 ferry/NN/nsubj/2 sails/VBZ/ROOT/2/sail to/IN/prep/2 Bergen/NNP/pobj/3//GPE ././punct/2
    tuples:
    - The ferry | sails to | Bergen
  - sentence: The roof collapsed.
    tree: The/DT/det/1 roof/NN/nsubj/2 collapsed/VBD/ROOT/2/collapse ././punct/2
    tuples:
    - The roof | collapsed
  - sentence: They have given up the plan.
    tree: They/PRP/nsubj/2 have/VBP/aux/2 given/VBN/ROOT/2/give up/RP/prt/2 the/DT/det/5 plan/NN/dobj/2 ././punct/2
    tuples:
    - They | have given up | the plan
  - sentence: The lake is similar to a sea.
    tree: The/DT/det/1 lake/NN/nsubj/2 is/VBZ/ROOT/2/be similar/JJ/acomp/2 to/IN/prep/3 a/DT/det/6 sea/NN/pobj/4 ././punct/2
    tuples:
    - The lake | is similar to | a sea
  - sentence: The patch failed to stop the leak and damaged the pipe.
    tree: The/DT/det/1 patch/NN/nsubj/2 failed/VBD/ROOT/2/fail to/TO/aux/4 stop/VB/xcomp/2 the/DT/det/6 leak/NN/dobj/4
      and/CC/cc/2 damaged/VBD/conj/2/damage the/DT/det/10 pipe/NN/dobj/8 ././punct/2
    tuples:
    - The patch | failed to stop | the leak
    - The patch | damaged | the pipe
  - sentence: Analysts expect the firm to cut jobs.
    tree: Analysts/NNS/nsubj/1 expect/VBP/ROOT/1 the/DT/det/3 firm/NN/nsubj/5 to/TO/aux/5 cut/VB/ccomp/1 jobs/NNS/dobj/5
      ././punct/1
    tuples:
    - Analysts | expect | the firm to cut jobs
  - sentence: There are two locks on the canal.
    tree: There/EX/expl/1 are/VBP/ROOT/1/be two/CD/nummod/3//CARDINAL locks/NNS/attr/1 on/IN/prep/3 the/DT/det/6 canal/NN/pobj/4
      ././punct/1
    tuples:
    - two locks | are on | the canal
  - sentence: There are two locks.
    tree: There/EX/expl/1 are/VBP/ROOT/1/be two/CD/nummod/3 locks/NNS/attr/1 ././punct/1
    tuples:
    - two locks | There are
  - sentence: They won by opening a lock.
    tree: They/PRP/nsubj/1 won/VBD/ROOT/1/win by/IN/prep/1 opening/VBG/pcomp/2/open a/DT/det/5 lock/NN/dobj/3 ././punct/1
    tuples:
    - They | won by | opening a lock
    - They | were opening | a lock
  - sentence: Hart, along with Roos, left Lyon.
    tree: Hart/NNP/nsubj/6 ,/,/punct/0 along/IN/prep/0 with/IN/prep/2 Roos/NNP/pobj/3 ,/,/punct/0 left/VBD/ROOT/6/leave
      Lyon/NNP/dobj/6 ././punct/6
    tuples:
    - Hart | left | Lyon | along with Roos
  - sentence: Close the door.
    tree: Close/VB/ROOT/0 the/DT/det/2 door/NN/dobj/0 ././punct/0
    tuples: []
  - sentence: Founded in 1902, the club plays in Leeds.
    tree: Founded/VBN/advcl/6/found in/IN/prep/0 1902/CD/pobj/1//DATE ,/,/punct/6 the/DT/det/5 club/NN/nsubj/6 plays/VBZ/ROOT/6/play
      in/IN/prep/6 Leeds/NNP/pobj/7//GPE ././punct/6
    tuples:
    - the club | was Founded in | 1902
    - the club | plays in | Leeds

coordination:
  - sentence: Hart wrote and staged the play.
    tree: Hart/NNP/nsubj/1//PERSON wrote/VBD/ROOT/1/write and/CC/cc/1 staged/VBD/conj/1/stage the/DT/det/5 play/NN/dobj/3
      ././punct/1
    tuples:
    - Hart | wrote | the play
    - Hart | staged | the play
  - sentence: Velt buys, dries and sells rye.
    tree: Velt/NNP/nsubj/1 buys/VBZ/ROOT/1/buy ,/,/punct/1 dries/VBZ/conj/1/dry and/CC/cc/3 sells/VBZ/conj/3/sell
      rye/NN/dobj/5 ././punct/1
    tuples:
    - Velt | buys | rye
    - Velt | dries | rye
    - Velt | sells | rye
  - sentence: The board did not approve or reject the offer.
    tree: The/DT/det/1 board/NN/nsubj/4 did/VBD/aux/4/do not/RB/neg/4 approve/VB/ROOT/4 or/CC/cc/4 reject/VB/conj/4
      the/DT/det/8 offer/NN/dobj/6 ././punct/4
    tuples:
    - The board | did not approve or reject | the offer
  - sentence: The firm neither confirmed nor denied the report.
    tree: The/DT/det/1 firm/NN/nsubj/3 neither/CC/preconj/3 confirmed/VBD/ROOT/3/confirm nor/CC/cc/3 denied/VBD/conj/3/deny
      the/DT/det/7 report/NN/dobj/5 ././punct/3
    tuples:
    - The firm | neither confirmed | the report
    - The firm | nor denied | the report
  - sentence: The pump did not leak but overheated.
    tree: The/DT/det/1 pump/NN/nsubj/4 did/VBD/aux/4/do not/RB/neg/4 leak/VB/ROOT/4 but/CC/cc/4 overheated/VBD/conj/4/overheat
      ././punct/4
    tuples:
    - The pump | did not leak
    - The pump | overheated
  - sentence: Either the valve failed or the sensor broke.
    tree: Either/CC/preconj/3 the/DT/det/2 valve/NN/nsubj/3 failed/VBD/ROOT/3/fail or/CC/cc/3 the/DT/det/6 sensor/NN/nsubj/7
      broke/VBD/conj/3/break ././punct/7
    tuples: []

relative clauses:
  - sentence: The dam, which blocks the river, supplies power.
    tree: The/DT/det/1 dam/NN/nsubj/8 ,/,/punct/1 which/WDT/nsubj/4 blocks/VBZ/relcl/1/block the/DT/det/6 river/NN/dobj/4
      ,/,/punct/1 supplies/VBZ/ROOT/8/supply power/NN/dobj/8 ././punct/8
    tuples:
    - The dam | blocks | the river
    - The dam | supplies | power
  - sentence: The book that she wrote in 1990 won a prize.
    tree: The/DT/det/1 book/NN/nsubj/7 that/WDT/dobj/4 she/PRP/nsubj/4 wrote/VBD/relcl/1/write in/IN/prep/4 1990/CD/pobj/5//DATE
      won/VBD/ROOT/7/win a/DT/det/9 prize/NN/dobj/7 ././punct/7
    tuples:
    - she | wrote | The book | in 1990
    - The book that she wrote in 1990 | won | a prize
  - sentence: No drug that cures the disease exists.
    tree: No/DT/det/1 drug/NN/nsubj/6 that/WDT/nsubj/3 cures/VBZ/relcl/1/cure the/DT/det/5 disease/NN/dobj/3 exists/VBZ/ROOT/6/exist
      ././punct/6
    tuples:
    - No drug that cures the disease | exists

nouns:
  - sentence: Ivo Hart, a Czech poet, wrote the play.
    tree: Ivo/NNP/compound/1//PERSON Hart/NNP/nsubj/7//PERSON ,/,/punct/1 a/DT/det/5 Czech/JJ/amod/5//NORP poet/NN/appos/1
      ,/,/punct/1 wrote/VBD/ROOT/7/write the/DT/det/9 play/NN/dobj/7 ././punct/7
    tuples:
    - Ivo Hart | is | a Czech poet
    - Ivo Hart | wrote | the play
  - sentence: Velt founder Ana Roos lives in Lyon, France.
    tree: Velt/NNP/compound/1//ORG founder/NN/compound/3 Ana/NNP/compound/3//PERSON Roos/NNP/nsubj/4//PERSON lives/VBZ/ROOT/4/live
      in/IN/prep/4 Lyon/NNP/pobj/5//GPE ,/,/punct/6 France/NNP/appos/6//GPE ././punct/4
    tuples:
    - Ana Roos | is founder of | Velt
    - Velt founder Ana Roos | lives in | Lyon, France
    - Lyon | is in | France
  - sentence: Hart's mill (built in 1802) burned on May 3, 1911.
    tree: Hart/NNP/poss/2//ORG 's/POS/case/0//ORG mill/NN/nsubj/8 (/-LRB-/punct/2 built/VBN/acl/2/build in/IN/prep/4
      1802/CD/pobj/5//DATE )/-RRB-/punct/2 burned/VBD/ROOT/8/burn on/IN/prep/8 May/NNP/pobj/9//DATE 3/CD/nummod/10//DATE
      ,/,/punct/10//DATE 1911/CD/nummod/10//DATE ././punct/8
    tuples:
    - Hart's mill | was built in | 1802
    - Hart's mill | burned on | May 3, 1911
  - sentence: He directed the film "Night Train".
    tree: He/PRP/nsubj/1 directed/VBD/ROOT/1/direct the/DT/det/3 film/NN/dobj/1 "/``/punct/3 Night/NNP/compound/6//WORK_OF_ART
      Train/NNP/appos/3//WORK_OF_ART "/''/punct/3 ././punct/1
    tuples:
    - He | directed | the film "Night Train"
    - Night Train | is | the film
  - sentence: Metals such as zinc rust.
    tree: Metals/NNS/nsubj/4 such/JJ/amod/2 as/IN/prep/0 zinc/NN/pobj/2 rust/VBP/ROOT/4 ././punct/4
    tuples:
    - Metals | include | zinc
    - Metals such as zinc | rust
  - sentence: We tested metals, including zinc.
    tree: We/PRP/nsubj/1 tested/VBD/ROOT/1/test metals/NNS/dobj/1 ,/,/punct/2 including/VBG/prep/2 zinc/NN/pobj/4 ././punct/1
    tuples:
    - We | tested | metals
    - metals | include | zinc
  - sentence: two rivers, Inn and Lech
    tree: two/CD/nummod/1 rivers/NNS/ROOT/1 ,/,/punct/1 Inn/NNP/appos/1 and/CC/cc/3 Lech/NNP/conj/3
    tuples:
    - two rivers | include | Inn and Lech
  - sentence: We sell pumps, valves and pipes
    tree: We/PRP/nsubj/1 sell/VBP/ROOT/1 pumps/NNS/dobj/1 ,/,/punct/2 valves/NNS/appos/2 and/CC/cc/4 pipes/NNS/conj/4
    tuples:
    - We | sell | pumps, valves and pipes
  - sentence: Hart (1901 – 1977) ran Velt in Lyon.
    tree: Hart/NNP/nsubj/6//PERSON (/-LRB-/punct/0 1901/CD/appos/0//DATE –/SYM/punct/2//DATE 1977/CD/prep/2//DATE
      )/-RRB-/punct/0 ran/VBD/ROOT/6/run Velt/NNP/dobj/6//ORG in/IN/prep/7 Lyon/NNP/pobj/8//GPE ././punct/6
    tuples:
    - Hart | lived | 1901 – 1977
    - Hart | ran | Velt in Lyon
    - Velt | is in | Lyon

attribution:
  - sentence: Critics doubt that the vaccine works.
    tree: Critics/NNS/nsubj/1 doubt/VBP/ROOT/1 that/IN/mark/5 the/DT/det/4 vaccine/NN/nsubj/5 works/VBZ/ccomp/1/work
      ././punct/1
    tuples:
    - Critics | doubt | the vaccine works
    - the vaccine | works [Critics doubt]
  - sentence: The dam, engineers warned, could burst in spring.
    tree: The/DT/det/1 dam/NN/nsubj/7 ,/,/punct/4 engineers/NNS/nsubj/4 warned/VBD/parataxis/7/warn ,/,/punct/4 could/MD/aux/7
      burst/VB/ROOT/7 in/IN/prep/7 spring/NN/pobj/8//DATE ././punct/7
    tuples:
    - engineers | warned | The dam could burst in spring
    - The dam | could burst in | spring [engineers warned]
  - sentence: The claim that Velt stole the design is false.
    tree: The/DT/det/1 claim/NN/nsubj/7 that/IN/mark/4 Velt/NNP/nsubj/4//PERSON stole/VBD/acl/1/steal the/DT/det/6
      design/NN/dobj/4 is/VBZ/ROOT/7/be false/JJ/acomp/7 ././punct/7
    tuples:
    - Velt | stole | the design [The claim]
    - The claim that Velt stole the design | is | false
  - sentence: It is not true that the bridge collapsed.
    tree: It/PRP/nsubj/1 is/VBZ/ROOT/1/be not/RB/neg/1 true/JJ/acomp/1 that/IN/mark/7 the/DT/det/6 bridge/NN/nsubj/7
      collapsed/VBD/ccomp/1/collapse ././punct/1
    tuples:
    - It | is not | true | that the bridge collapsed
    - the bridge | collapsed [It is not true]
  - sentence: According to the police, the driver fell asleep.
    tree: According/VBG/prep/7/accord to/IN/prep/0 the/DT/det/3 police/NN/pobj/1 ,/,/punct/7 the/DT/det/6 driver/NN/nsubj/7
      fell/VBD/ROOT/7/fall asleep/JJ/acomp/7 ././punct/7
    tuples:
    - the driver | fell | asleep [According to the police]
  - sentence: He said that prices rose and that wages fell.
    tree: He/PRP/nsubj/1 said/VBD/ROOT/1/say that/IN/mark/4 prices/NNS/nsubj/4 rose/VBD/advcl/1/rise and/CC/cc/4 that/IN/mark/8
      wages/NNS/nsubj/8 fell/VBD/conj/4/fall ././punct/1
    tuples:
    - He | said | prices rose and that wages fell
    - prices | rose [He said]
    - wages | fell [He said]
  - sentence: It was in 1902 that Velt closed.
    tree: It/PRP/nsubj/1 was/VBD/ROOT/1/be in/IN/prep/1 1902/CD/pobj/2 that/IN/mark/6 Velt/NNP/nsubj/6
      closed/VBD/ccomp/1/close ././punct/1
    tuples:
    - It | was in | 1902
    - Velt | closed
  - sentence: Prices rose; wages fell.
    tree: Prices/NNS/nsubj/1 rose/VBD/ccomp/4/rise ;/:/punct/4 wages/NNS/nsubj/4 fell/VBD/ROOT/4/fall ././punct/4
    tuples:
    - Prices | rose
    - wages | fell
  - sentence: She asked whether the plant had closed.
    tree: She/PRP/nsubj/1 asked/VBD/ROOT/1/ask whether/IN/mark/6 the/DT/det/4 plant/NN/nsubj/6 had/VBD/aux/6/have
      closed/VBN/ccomp/1/close ././punct/1
    tuples:
    - She | asked | whether the plant had closed
    - the plant | had closed [She asked whether]

conditions:
  - sentence: The alarm sounds if the tank overflows.
    tree: The/DT/det/1 alarm/NN/nsubj/2 sounds/VBZ/ROOT/2/sound if/IN/mark/6 the/DT/det/5 tank/NN/nsubj/6 overflows/VBZ/advcl/2/overflow
      ././punct/2
    tuples:
    - The alarm | sounds [if the tank overflows]
    - the tank | overflows [if]
  - sentence: Had they paid, the deal would have closed.
    tree: Had/VBD/aux/2/have they/PRP/nsubj/2 paid/VBN/advcl/8/pay ,/,/punct/8 the/DT/det/5 deal/NN/nsubj/8 would/MD/aux/8
      have/VB/aux/8 closed/VBN/ROOT/8/close ././punct/8
    tuples:
    - the deal | would have closed [Had they paid]
  - sentence: The licence ends provided that the fee is unpaid.
    tree: The/DT/det/1 licence/NN/nsubj/2 ends/VBZ/ROOT/2/end provided/VBN/prep/2/provide that/IN/mark/7 the/DT/det/6
      fee/NN/nsubj/7 is/VBZ/pcomp/3/be unpaid/JJ/acomp/7 ././punct/2
    tuples:
    - The licence | ends [provided that the fee is unpaid]
    - the fee | is | unpaid [provided that]
  - sentence: When water freezes, it expands.
    tree: When/WRB/advmod/2 water/NN/nsubj/2 freezes/VBZ/advcl/5/freeze ,/,/punct/5 it/PRP/nsubj/5 expands/VBZ/ROOT/5/expand
      ././punct/5
    tuples:
    - water | freezes [When]
    - it | expands [When water freezes]
  - sentence: When the war ended, he returned to Oslo.
    tree: When/WRB/advmod/3 the/DT/det/2 war/NN/nsubj/3 ended/VBD/advcl/6/end ,/,/punct/6 he/PRP/nsubj/6 returned/VBD/ROOT/6/return
      to/IN/prep/6 Oslo/NNP/pobj/7//GPE ././punct/6
    tuples:
    - the war | ended
    - he | returned to | Oslo | When the war ended
  - sentence: He acts as if he owns the mill.
    tree: He/PRP/nsubj/1 acts/VBZ/ROOT/1/act as/IN/mark/5 if/IN/mark/5 he/PRP/nsubj/5 owns/VBZ/advcl/1/own the/DT/det/7
      mill/NN/dobj/5 ././punct/1
    tuples:
    - He | acts | as if he owns the mill
