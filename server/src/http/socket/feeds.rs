//! The streams of updates that a socket can subscribe to.

use backend::blocking::blocking;
use backend::club::feeds as club;
use backend::games::Delay;
use backend::news::NewsFeed;
use backend::studies::feeds as studies;
use backend::{Caller, advice};
use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryFutureExt, TryStreamExt};
use model::{Analysis, ApiError, GameId, Line, Presentation, Subscription, Update};

/// A stream of updates as JSON. Dropping a feed ends the work behind it.
pub type Feed = BoxStream<'static, Result<String, ApiError>>;

/// One thing that a subscription asks for. Its feed stays open for as long as later subscriptions ask for it too.
#[derive(Clone, PartialEq)]
pub enum Topic {
    Game(GameId),
    Analysis {
        line: Line,
        lines: Option<usize>,
        about: Option<GameId>,
    },
    News,
    ClubNews,
    Club,
    Tournament(String),
    /// The boards of a tournament, or of the whole club.
    Boards(Option<String>),
    Study(String),
    /// Showing one's board to a study's followers. This feed has no updates.
    Presenting(String, Presentation),
}

pub fn json(update: Update) -> String {
    serde_json::to_string(&update).expect("updates are plain data")
}

impl Topic {
    pub fn all_of(subscription: Subscription) -> Vec<Topic> {
        let Subscription {
            game, analyse, lines, about, news, club, tournament, boards, study, present, ..
        } = subscription;
        let topics = [
            game.clone().map(Topic::Game),
            analyse.map(|line| Topic::Analysis { line, lines, about: about.or(game) }),
            news.then_some(Topic::News),
            news.then_some(Topic::ClubNews),
            club.then_some(Topic::Club),
            tournament.clone().map(Topic::Tournament),
            boards.then_some(Topic::Boards(tournament)),
            study.clone().map(Topic::Study),
            study.zip(present).map(|(id, shown)| Topic::Presenting(id, shown)),
        ];
        topics.into_iter().flatten().collect()
    }

    pub fn open(self, caller: Caller, delay: &Delay) -> Feed {
        let feed = match self {
            Topic::Game(link) => follow(caller, link, delay.clone()),
            Topic::Analysis { line, lines, about } => analyse(caller, line, lines, about),
            Topic::News => announce(caller),
            Topic::ClubNews => club::news(caller).map_ok(|news| json(Update::ClubNews(news))).boxed(),
            Topic::Club => in_background(club::club(caller).map_ok(Box::new).map_ok(Update::Club)),
            Topic::Tournament(id) => {
                in_background(club::tournament(caller, id).map_ok(Box::new).map_ok(Update::Tournament))
            }
            Topic::Study(id) => {
                in_background(studies::follow(caller, id).map_ok(Box::new).map_ok(Update::Study))
            }
            Topic::Presenting(id, shown) => {
                stream::once(studies::present(caller, id, shown)).map(Err).boxed()
            }
            Topic::Boards(id) => {
                club::boards(caller, id).map_ok(|boards| json(Update::Boards(boards))).boxed()
            }
        };
        feed.fuse().boxed()
    }
}

/// Writes large updates as JSON on a thread that serves no moves.
fn in_background(updates: impl futures::Stream<Item = Result<Update, ApiError>> + Send + 'static) -> Feed {
    updates.and_then(|update| blocking(move || Ok(json(update)))).boxed()
}

/// Streams a game's snapshot, now and after every change.
fn follow(caller: Caller, link: GameId, delay: Delay) -> Feed {
    let followed_link = link.clone();
    let games = caller.games.clone();
    let visitor = caller.visitor().clone();
    let follower = async move { games.follow(followed_link, visitor, delay).await };
    let views = follower.map_ok(|follower| {
        stream::try_unfold(
            follower,
            |mut follower| async move { Ok(Some((follower.next().await?, follower))) },
        )
    });
    let snapshots = views.try_flatten_stream().and_then(move |view| {
        let link = link.clone();
        let visitor = caller.visitor().clone();
        let is_quick = view.is_quick_to_describe();
        let describe = move || Ok(json(Update::Snapshot(Box::new(view.snapshot(&link, &visitor)))));
        async move { if is_quick { describe() } else { blocking(describe).await } }
    });
    snapshots.boxed()
}

/// Streams the caller's news, now and after every change.
fn announce(caller: Caller) -> Feed {
    let next = |mut news: NewsFeed| async move { Ok(Some((json(Update::News(news.next().await?)), news))) };
    stream::try_unfold(NewsFeed::new(caller), next).boxed()
}

/// Streams the analysis of a position. There is one update for each depth, so the unbounded channel holds a
/// hundred at most.
fn analyse(caller: Caller, line: Line, lines: Option<usize>, about: Option<GameId>) -> Feed {
    let (sender, depths) = futures::channel::mpsc::unbounded();
    let search = async move {
        let publish =
            move |analysis: Analysis| _ = sender.unbounded_send(Ok(json(Update::Analysis(analysis))));
        advice::analyse(&caller, line, lines, about, publish).await
    };
    let failure = stream::once(search).try_filter_map(|()| async { Ok(None) });
    stream::select(depths, failure).boxed()
}
