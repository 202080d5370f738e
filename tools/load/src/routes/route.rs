//! One row of the table of routes: how its request is prepared, sent and timed.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Value, json};

use super::fixture::Fixture;

/// Builds the varying part of a request. It runs before each request and is not timed, so it may set up
/// whatever the request needs, such as a new game to resign.
type Prepare<T> = Box<dyn Fn(&Fixture) -> Result<T>>;

enum Request {
    /// Prepares the path.
    Get(Prepare<String>),
    /// Prepares the body.
    Post(Prepare<String>),
    /// Opens a socket on the sample game, and waits for the first snapshot.
    Socket,
}

pub struct Route {
    /// The path as the manual writes it. For a POST, it is the part after `/api/`.
    path: &'static str,
    request: Request,
    /// Tells apart rows that have the same path.
    label: Option<&'static str>,
    is_by_guest: bool,
    pub output_grows: bool,
}

/// One timed request.
pub struct Sample {
    pub duration: Duration,
    /// The size of the answer.
    pub bytes: usize,
}

/// A call of a server function with a fixed body.
pub fn api(function: &'static str, body: Value) -> Route {
    api_with(function, move |_| Ok(body.clone()))
}

/// A call of a server function whose body is prepared before each request.
pub fn api_with(function: &'static str, body: impl Fn(&Fixture) -> Result<Value> + 'static) -> Route {
    Route::new(function, Request::Post(Box::new(move |fixture| Ok(body(fixture)?.to_string()))))
}

/// A POST to `/api/FUNCTION` whose body is not JSON. It waits for earlier imports, since only a few may run at once.
pub fn upload(function: &'static str, body: &'static str) -> Route {
    let prepare = move |fixture: &Fixture| {
        while fixture.owner.post_for_json("imports", json!({}))?["imports"][0]["is_done"] == false {}
        Ok(body.into())
    };
    Route::new(function, Request::Post(Box::new(prepare)))
}

/// A GET of a page or a file. `ID` in the path stands for the id of the sample game.
pub fn get(path: &'static str) -> Route {
    get_with(path, move |fixture| Ok(path.replace("ID", &fixture.game)))
}

/// A GET that is listed as `name`, and whose path is prepared before each request.
pub fn get_with(name: &'static str, path: impl Fn(&Fixture) -> Result<String> + 'static) -> Route {
    Route::new(name, Request::Get(Box::new(path)))
}

/// Opening the WebSocket, until the sample game's snapshot arrives.
pub fn socket() -> Route {
    Route::new("/api/live", Request::Socket)
}

impl Route {
    fn new(path: &'static str, request: Request) -> Route {
        Route { path, request, label: None, is_by_guest: false, output_grows: false }
    }

    /// Adds a few words to the row's name, for a path that has several rows.
    pub fn label(self, label: &'static str) -> Route {
        Route { label: Some(label), ..self }
    }

    /// Sends the request as a guest, whose own data is the same size on both servers. The default is the
    /// owner.
    pub fn by_guest(self) -> Route {
        Route { is_by_guest: true, ..self }
    }

    /// Marks a route whose answer grows with the data, so that its time must grow too.
    pub fn output_grows(self) -> Route {
        Route { output_grows: true, ..self }
    }

    /// Returns the name by which the row is printed and selected, such as `/api/games (search)`.
    pub fn name(&self) -> String {
        let mut name = match self.request {
            Request::Post(_) => format!("/api/{}", self.path),
            Request::Get(_) | Request::Socket => format!("GET {}", self.path),
        };
        if let Some(label) = self.label {
            name += &format!(" ({label})");
        }
        if self.is_by_guest {
            name += " as a guest";
        }
        name
    }

    /// Prepares one request, and times it until the whole answer has arrived.
    pub fn time(&self, fixture: &Fixture) -> Result<Sample> {
        let client = if self.is_by_guest { &fixture.guest } else { &fixture.owner };
        let prepared = match &self.request {
            Request::Get(prepare) | Request::Post(prepare) => prepare(fixture)?,
            Request::Socket => fixture.game.clone(),
        };
        let began = Instant::now();
        let bytes = match self.request {
            Request::Get(_) => client.get(&prepared)?.len(),
            Request::Post(_) => client.post_text(self.path, &prepared)?.len(),
            Request::Socket => client.follow(&prepared)?.wait_for_text("\"snapshot\"")?.len(),
        };
        Ok(Sample { duration: began.elapsed(), bytes })
    }
}
