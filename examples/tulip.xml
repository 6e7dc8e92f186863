<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="colour-r">
<title>Tulip</title>
<color name="white" char=".">ffffff</color>
<color name="colour-r" char="r">dd2222</color>
<color name="colour-y" char="y">f5d800</color>
<color name="colour-g" char="g">22a033</color>
<clues type="columns">
<line><count color="colour-g">2</count></line>
<line><count color="colour-g">2</count></line>
<line><count>4</count><count color="colour-g">2</count></line>
<line><count>4</count><count color="colour-g">2</count></line>
<line><count>1</count><count color="colour-y">1</count><count>2</count><count color="colour-g">1</count></line>
<line><count>5</count><count color="colour-g">5</count></line>
<line><count>4</count><count color="colour-g">1</count></line>
<line><count>4</count><count color="colour-g">2</count></line>
<line><count>4</count><count color="colour-g">2</count></line>
<line><count color="colour-g">2</count></line>
<line><count color="colour-g">2</count></line>
</clues>
<clues type="rows">
<line><count>1</count><count>1</count><count>1</count></line>
<line><count>7</count></line>
<line><count>2</count><count color="colour-y">1</count><count>4</count></line>
<line><count>7</count></line>
<line><count>5</count></line>
<line><count color="colour-g">1</count><count color="colour-g">1</count><count color="colour-g">1</count></line>
<line><count color="colour-g">2</count><count color="colour-g">1</count><count color="colour-g">2</count></line>
<line><count color="colour-g">3</count><count color="colour-g">1</count><count color="colour-g">3</count></line>
<line><count color="colour-g">7</count></line>
<line><count color="colour-g">1</count></line>
</clues>
</puzzle>
</puzzleset>
