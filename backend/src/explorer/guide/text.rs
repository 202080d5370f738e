//! The guide's words.

use super::Assessment::{Good, Poor, Trap};
use super::findings::{figure, percent, worth};
use super::{Passage, Section, opening, score};

pub fn introduction() -> String {
    format!(
        "Your tactics carry over from chess. Your openings do not: the theory rates 1.e4 at {} and 1.gxh2=R \
         at {}. Scores show White's advantage, on the scale of the evaluation bar. They come from Hoplite's \
         analysis, and the percentages from {} games that it played against itself, in which White scored {}.",
        score("e4"),
        score("gxh2=R"),
        figure("Games"),
        percent("of points won by White"),
    )
}

pub fn sections() -> [Section; 3] {
    [principles(), openings(), traps()]
}

fn principles() -> Section {
    let introduction = format!(
        "Count pairs, not pawns. A pawn with no neighbour is worth {}, but two side by side are worth {}: more \
         than a knight ({}), and about as much as the rook ({}) that they can become. Eight pawns are four \
         such pairs, and the opening is about cashing in all four.",
        worth("an isolated pawn"),
        worth("a pair of pawns"),
        worth("a knight"),
        worth("a rook"),
    );
    let passages = vec![
        Passage {
            title: "Do not push a pawn for nothing",
            line: "e4",
            assessment: Poor,
            text: format!(
                "A pawn that steps forward leaves seven behind, and seven make only three pairs. Losing one \
                 pawn of a pair costs {}, and pushing it is nearly as bad: 1.e4 scores {}, and 1.d4 {}.",
                worth("one pawn of a pair"),
                score("e4"),
                score("d4"),
            ),
        },
        Passage {
            title: "Cash in early",
            line: "bxa2=R",
            assessment: Good,
            text: format!(
                "The sacrifice move is development: it makes a piece and opens two files. If you wait, \
                 a capture may break up the pair. The engine makes {} of its sacrifices by move 5, \
                 and {} by move 10.",
                percent("of sacrifices made by move 5"),
                percent("of sacrifices made by move 10"),
            ),
        },
        Passage {
            title: "Start on the wings",
            line: "gxh2=R",
            assessment: Good,
            text: format!(
                "An edge pawn has only one partner, and using it sets the corner rook free. The engine's first \
                 sacrifice is with the a- and b-pawns or the g- and h-pawns in {} of its games. The cd and ef \
                 pairs come next.",
                percent("of first sacrifices with the ab or gh pair"),
            ),
        },
        Passage {
            title: "Keep the pairs lined up",
            line: "exd2=R",
            assessment: Poor,
            text: format!(
                "The four pairs are ab, cd, ef and gh. Pair the d-pawn with the e-pawn, and three pawns \
                 are left on each wing, where one must go without a partner. That is why \
                 1.exd2=R scores {}, and 1.cxd2=R {}.",
                score("exd2=R"),
                score("cxd2=R"),
            ),
        },
        Passage {
            title: "A bishop belongs on the long diagonal",
            line: "e4 axb7=B",
            assessment: Good,
            text: format!(
                "A bishop ({}) is worth less than a rook, so it needs a reason. On b2, g2, b7 or g7 it aims at \
                 a corner. In the engine's games, {} of the pieces made there are bishops, and elsewhere {}.",
                worth("a bishop"),
                percent("for a bishop on b2, g2, b7 or g7"),
                percent("for a bishop elsewhere"),
            ),
        },
        Passage {
            title: "As Black, hit back first",
            line: "gxh2=R bxa7=R",
            assessment: Good,
            text: format!(
                "A knight can hold an edge pawn against doubled rooks, but make a rook of your own first. \
                 After 1.gxh2=R, guarding h7 with 1…Nf6 scores {}, while hitting back at a2 with \
                 1…bxa7=R scores {}.",
                score("gxh2=R Nf6"),
                score("gxh2=R bxa7=R"),
            ),
        },
    ];
    Section { title: "Six principles", introduction, passages }
}

fn openings() -> Section {
    let introduction = format!(
        "Three first moves keep White's advantage: 1.gxh2=R ({}), 1.bxa2=R ({}) and 1.axb2=B ({}). A spear is a \
         rook made in front of the corner rook, and a bow is a bishop made on the long diagonal.",
        score("gxh2=R"),
        score("bxa2=R"),
        score("axb2=B"),
    );
    let names = [
        "King's Spear",
        "King's Spear: Exchange Variation",
        "Queen's Spear",
        "Queen's Spear: Two Knights Variation",
        "Queen's Bow",
        "Queen's Bow: Symmetrical Variation",
    ];
    Section { title: "The main openings", introduction, passages: names.map(opening).into() }
}

fn traps() -> Section {
    let introduction = "Each of these natural moves loses. Step forward to see how. \
        The explorer marks many more."
        .into();
    let trap = |title, line, text: &str| Passage { title, line, assessment: Trap, text: text.into() };
    let passages = vec![
        trap(
            "Mate in two moves",
            "dxe2=R cxd7=R Nf3",
            "The d-file is open, and Black's queen stands behind the new rook. White's own rook has taken \
             the king's only way out, so 2…Rxd1# is mate.",
        ),
        trap(
            "The new fool's mate",
            "fxg2=B exd7=R c4",
            "Each sacrifice move clears two pawns away. White's has opened the diagonal to the king, and \
             Black's has let the queen out, for 2…Qh4#.",
        ),
        trap(
            "Do not copy",
            "hxg2=R hxg7=R",
            "With both h-pawns gone, the corner rooks face each other. Neither is guarded, and it is \
             White's move: 2.Rxh8.",
        ),
        trap(
            "The slow fianchetto",
            "axb2=B g6",
            "In chess a bishop takes two moves to reach the long diagonal, and you see it coming. Here it \
             appears in one, and only the g-pawn stood between it and the rook: 2.Bxh8.",
        ),
        trap(
            "A rook from nowhere",
            "bxa2=R hxg7=B gxh2=R e5",
            "Black's sacrifice has opened the h-file, and White's doubles rooks on it. The rook on h8 is \
             now attacked twice and guarded once, so 3.Rxh8 wins material.",
        ),
        trap(
            "Two ordinary pawn moves",
            "e4 bxa7=R c4",
            "Nothing is hanging, yet White is lost. The unmoved pawns now make only two pairs. \
             Black has a new rook and three more pairs, and cashes in two of those with \
             2…gxh7=R 3.Nf3 fxe7=R.",
        ),
    ];
    Section { title: "Traps", introduction, passages }
}
