//! What each entrant has had so far: their points, opponents and colours.

use engine::Color;
use model::System;

use super::{Number, Pairing, Tournament};

#[derive(Clone, Default)]
pub struct History {
    pub half_points: u32,
    pub opponents: Vec<Number>,
    /// The colours of the games that were played. A forfeit has none.
    pub colors: Vec<Color>,
    /// Whether the entrant has had a full point without playing, by a bye or a forfeit.
    pub has_free_point: bool,
}

/// How badly a colour suits a player.
#[derive(Clone, Copy)]
pub struct ColorCost {
    /// Whether it would be the third in a row, or put the player's colours three apart.
    pub breaks_rule: bool,
    /// From 0, for the colour that the player is due, to 5.
    pub discomfort: u32,
}

impl History {
    /// Colours should first even out, and then alternate.
    pub fn cost_of(&self, color: Color) -> ColorCost {
        let surplus: i32 = self.colors.iter().map(|&had| if had == color { 1 } else { -1 }).sum();
        let run = self.colors.iter().rev().take_while(|&&had| had == color).count();
        let discomfort = 2 * surplus.clamp(0, 2).unsigned_abs() + u32::from(run > 0 && surplus >= 0);
        ColorCost { breaks_rule: surplus >= 2 || run >= 2, discomfort }
    }
}

/// Chooses the colours that suit two players best. Returns White, Black and the cost to each. If the choice makes
/// no difference, `first` has White.
pub fn choose_colors(
    histories: &[History],
    first: Number,
    second: Number,
) -> (Number, Number, [ColorCost; 2]) {
    let choices = [(first, second), (second, first)].map(|(white, black)| {
        (white, black, [histories[white].cost_of(Color::White), histories[black].cost_of(Color::Black)])
    });
    let badness = |(_, _, [white, black]): &(Number, Number, [ColorCost; 2])| {
        (u8::from(white.breaks_rule) + u8::from(black.breaks_rule), white.discomfort + black.discomfort)
    };
    if badness(&choices[1]) < badness(&choices[0]) { choices[1] } else { choices[0] }
}

/// Adds a round to the entrants' histories. A game with no result yet counts as played, for no points.
pub fn add_round(histories: &mut [History], round: &[Pairing], system: System) {
    for pairing in round {
        let Some(black) = pairing.black else {
            // A round off in a round robin scores nothing.
            if system == System::Swiss {
                histories[pairing.white].half_points += 2;
                histories[pairing.white].has_free_point = true;
            }
            continue;
        };
        for (color, number) in pairing.sides() {
            let history = &mut histories[number];
            let half_points = pairing.result.map_or(0, |result| result.half_points(color));
            history.half_points += half_points;
            history.opponents.push(if color == Color::White { black } else { pairing.white });
            if pairing.result.is_none_or(model::GameResult::was_played) {
                history.colors.push(color);
            } else {
                history.has_free_point |= half_points > 0;
            }
        }
    }
}

impl Tournament {
    /// Each entrant's history, by their number.
    pub(super) fn histories(&self) -> Vec<History> {
        let mut histories = vec![History::default(); self.entrants.len()];
        for round in &self.rounds {
            add_round(&mut histories, round, self.settings.system);
        }
        histories
    }

    /// For each round, every entrant's points before it.
    pub fn points_before_each_round(&self) -> Vec<Vec<f64>> {
        let mut histories = vec![History::default(); self.entrants.len()];
        let before = |round: &Vec<Pairing>| {
            let points = histories.iter().map(|history| f64::from(history.half_points) / 2.0).collect();
            add_round(&mut histories, round, self.settings.system);
            points
        };
        self.rounds.iter().map(before).collect()
    }
}
