//! Prints the replay as JSON, for the npm package to play through its own interface.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(serde_json::to_writer(std::io::stdout(), &anyhz_replay::describe()?)?)
}
