// Every picture in the game, as rows of letters. A dot is clear.

export const INKS = {
  k: "#12131c", d: "#3b4260", g: "#8b9bb4", s: "#c9d4e5", w: "#ffffff",
  f: "#f5c9a0", n: "#8a5a3a", N: "#573726", y: "#ffe05c", o: "#ff9a3c",
  r: "#f0505c", R: "#9c2741", v: "#b583ff", V: "#6c48b8", b: "#5cb8ff",
  B: "#2f6cc4", c: "#a5f3f0", l: "#a8ef6e", e: "#43b463", E: "#236b45",
  m: "#24403a", M: "#2e4d45",
};

const rows = (text) => text.trim().split(/\s+/);

export const ART = {
  mage: rows(`
    ....vv...... ....vvv..... ...vvyv...c. ..vvvvvv.cwc .VVVVVVVV.c. ...fkfkf..n.
    ...fwwwf..n. ..vvwwwvvvf. ..vvvwvv..n. ..VvvvvV..n. ..VVVVVV..n. ...N..N.....`),
  ranger: rows(`
    ......r..... ....eer..... ...eeeee.... ..EEEEEEEE.. ...nfkfk.... ...nffff...s
    ..Eeeeeee.s. .EEeeeeeef.. .EENNyNN.... .EEeeeee.... ...ee.ee.... ...NN.NN....`),
  cleric: rows(`
    ...yyyyy.... ............ ...wwwww..y. ..wwffffwyyy ..wwfkfkw.y. ..wwffffw.y.
    ..swwywwwwf. ..swyyyww.y. ..swwywww... ..swwywww... ..sssssss... ...n...n....`),
  knight: rows(`
    ..rrrr...... .rr.rr....w. ...sssss..w. ...sskkk..w. ...sssks..w. ...gssss.yyy
    .BBBgssssgg. .ByBgsssg.n. .BBBNNyNN... ..B.gsssg... ....gg.gg... ....dd.dd...`),

  bat: rows(`
    R...R.R...R rR..RRR..Rr rrRRyRyRRrr .rrRRRRRrr. .r.rRwRr.r. .....R.....`),
  zombie: rows(`
    ..eeeee... ..elllle.. ..elrlr... ..ellll... ..eelkk... ..BBBBllll
    .BBdBBB... .BBBBBeee. .BBBdBB... ..NNNNN... ..NN.NN... ..ee..ee..`),
  wolf: rows(`
    ........g.g.. g.......ggg.. gg..ddddgrggk .ggggggggggs. ..gggggggsw.. ..ggsssgg....
    .gg.g..g.g... .g...g.g..g..`),
  ogre: rows(`
    ......w.....w..... ......woooooo..... ......ooooooo...NN ......ookooko..NNN ......ooooooo..NNN
    ....nnowkkkwon..NN ..oooonooooonoo.N. .ooooooonnnoooooN. .ooonoooooooonoooo .ooonoooooooon.oo.
    .ooonoooonooon.... .oo.noooooooon.... ....RRRRyRRRRR.... ....RRRRRRRRRR.... ....ooo.RR.ooo....
    ....ooo....ooo.... ...nnnn....nnnn...`),
  wraith: rows(`
    ...cccc... ..cccccc.. .cckkkkcc. .cckrkrkc. .cckkkkcc. .bccccccc.
    bbcccccccc b.bccccb.c ..bbccbb.. .bbbbbbb.. .bb.bb.b.. b...b.....`),

  gem: rows(".c. cbb bbB .B."),
  richGem: rows("..w.. .wll. wllle .lle. ..e.."),
  greatGem: rows("..w.. .wyy. wyyyo yyyoo .yoo. ..o.."),

  tuft: rows("..M..M M.M.M. .MMMM."),
  pebbles: rows(".mm.... mMMm.mm .mm..mm"),
  grave: rows("..MMM.. .MMMMM. .MMmMM. .MmmmM. .MMmMM. .MMmMM. mmmmmmm"),

  wand: rows("....c.. ...cwc. ....c.. ...n... ..n.... .n..... n......"),
  knives: rows("......w .....ws ....ws. .y.ws.. ..ys... .n.y... n......"),
  nova: rows("y..y..y ....... ...w... y.wow.y ...w... ....... y..y..y"),
  aura: rows("..bbb.. .b...b. b..c..b b.cwc.b b..c..b .b...b. ..bbb.."),
  storm: rows("...yyy. ..yyy.. .yyy... .yyyyy. ...yy.. ..yy... ..y...."),
  might: rows("...o... ..ooo.. .ooooo. ooooooo ..rrr.. ..rrr.. ..RRR.."),
  haste: rows("nnnnnnn .yyyyy. ..yyy.. ...y... ..s.s.. .syyys. nnnnnnn"),
  boots: rows(".sss... .nnn... .nnn... .nnn... .nnnnn. .nnnnnn .NNNNNN"),
  magnet: rows("ww...ww ww...ww rr...bb rr...bb rr...bb .rrrbb. ..rbb.."),
  heart: rows(".rr.rr. rwrrrrr rrrrrrr rrrrrrR .rrrrR. ..rrR.. ...R..."),
  mend: rows("..lll.. ..lll.. lllllll lllwlll eelllee ..lll.. ..eee.."),
  heal: rows("..nnn.. ..s.s.. ..s.s.. .srrrs. srwrrrs srrrrrs .sssss."),
};
