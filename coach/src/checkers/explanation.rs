//! The static evaluation of a checkers position, topic by topic.

use checkers::Position;
use checkers::eval::{self, Topic};
use engine::Color;
use model::{Explanation, Term, counted};

pub fn explain(position: &Position) -> Explanation {
    let forces = |color: Color| {
        let own = position.pieces().filter(|(_, piece)| piece.color == color);
        let (kings, men): (Vec<_>, Vec<_>) = own.partition(|(_, piece)| piece.is_king);
        let men = if men.len() == 1 { "1 man".into() } else { format!("{} men", men.len()) };
        if kings.is_empty() { men } else { format!("{men} and {}", counted(kings.len(), "king")) }
    };
    let term = |topic: Topic| {
        let (name, meaning) = match topic {
            Topic::Material => ("Material", "The men and the kings."),
            Topic::Crowning => {
                ("Crowning", "Men that are close to being crowned, especially those that cannot be stopped.")
            }
            Topic::BackRow => ("Back row", "Men that stay at home, and keep the other side from crowning."),
            Topic::Centre => ("Centre", "Pieces on the eight middle squares."),
            Topic::Mobility => ("Mobility", "The number of moves to choose from, not counting jumps."),
        };
        let detail = (topic == Topic::Material)
            .then(|| format!("Black has {}, and White {}.", forces(Color::Black), forces(Color::White)));
        let [white, black] = Color::ALL.map(|color| topic.score(position, color));
        Term { name: name.into(), meaning: meaning.into(), detail, white, black }
    };
    Explanation {
        terms: Topic::ALL.map(term).into(),
        total: position.turn().sign() * eval::hand_written(position),
        network: position.turn().sign() * eval::evaluate(position),
        uses_network: eval::suits_network(position),
    }
}
