//! The third chapter: the other game.

use model::Variant;

use super::{Chapter, Lesson};
use crate::paths;

pub const CHAPTER: Chapter = Chapter {
    path: paths::LEARN_CHECKERS,
    title: "Checkers",
    variant: Variant::Checkers,
    introduction: "English draughts, or American checkers, is played on the numbered dark squares. Black moves first.",
    sections: &[("Moving and jumping", MOVES), ("Kings, and winning", KINGS)],
    next: (paths::CHECKERS, "Play checkers"),
};

const MOVES: &[Lesson] = &[
    Lesson {
        title: "The man",
        text: "A man steps one square diagonally forward, and never goes back. A move is written by \
            its squares, as in 11-15.",
        fen: "B:W21-32:B1-12",
        line: "11-15|10-15|10-14|9-14",
        task: "Move a man towards the centre, onto 14 or 15.",
        nudge: "That is legal, but 14 and 15 are nearer the centre.",
        praise: "From the centre a man can go either way.",
    },
    Lesson {
        title: "You must capture",
        text: "A man captures by jumping an enemy to the empty square beyond. If you can capture \
            you must, though you may choose among captures.",
        fen: "B:W18,29,32:B3,12,15",
        line: "15x22",
        task: "Jump with the marked man.",
        nudge: "Jump from 15 to 22.",
        praise: "The piece that is jumped leaves the board.",
    },
    Lesson {
        title: "The multiple jump",
        text: "A piece that can jump again must go on. Enter the hops one by one, or just the last \
            square if only one path leads there.",
        fen: "B:W7,15,23,29:B2,4",
        line: "2x11x18x27",
        task: "Take three men in one move.",
        nudge: "Go from 2 to 11, then 18, then 27.",
        praise: "It is written 2x11x18x27.",
    },
];

const KINGS: &[Lesson] = &[
    Lesson {
        title: "Crowning",
        text: "A man that reaches the far row is crowned, and that ends its move. A king steps and \
            jumps backwards as well as forwards.",
        fen: "B:W21,26,27:B4,22",
        line: "22x31 21-17 31x24",
        task: "Crown your man, and then jump back with the king.",
        nudge: "Jump to 31, and next turn over 27.",
        praise: "The new king had to wait a turn for its second jump.",
    },
    Lesson {
        title: "Give one, take two",
        text: "Since capture is compulsory, you can drag an enemy man to where you want it. Most \
            games turn on such a shot.",
        fen: "B:W21,22,23,29:B6,7,10,14",
        line: "14-18 22x15 10x19x26",
        task: "MoveOptions a man, and win two.",
        nudge: "Step between White's two men.",
        praise: "Two for one, and a crown to come.",
    },
    Lesson {
        title: "How a game ends",
        text: "A side with no move loses, whether its pieces are taken or blocked. Threefold \
            repetition is a draw, and so are forty moves each with no capture and no man moved.",
        fen: "B:W29:B21,22,K30",
        line: "30-25|21-25",
        task: "Leave White with no move.",
        nudge: "Block the man's one square, so that it cannot jump either.",
        praise: "Black wins.",
    },
];
