//! Rewrites a command line from LLVM's conventions to the usual ones.

use std::ffi::OsString;

/// For `llc` and `opt`: gives long flags a second dash, and turns `-dxil-op-lower` into `--pass=dxil-op-lower`.
pub fn normalize(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let Some(tool) = arguments.get(1).and_then(|tool| tool.to_str()).filter(|tool| ["llc", "opt"].contains(tool))
    else {
        return arguments;
    };
    let is_opt = tool == "opt";
    for argument in arguments.iter_mut().skip(2).take_while(|argument| *argument != "--") {
        let Some(flag) = argument.to_str().and_then(|text| text.strip_prefix("--").or(text.strip_prefix('-'))) else {
            continue;
        };
        let name = flag.split('=').next().unwrap_or(flag);
        *argument = match name.as_bytes() {
            _ if is_opt && dixel::lit::is_pass_flag(flag) => format!("--pass={flag}"),
            [] | [_] | [b'O', _] => format!("-{flag}"),
            _ => format!("--{flag}"),
        }
        .into();
    }
    arguments
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normalized(line: &str) -> String {
        normalize(line.split(' ').map(OsString::from).collect()).join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn one_dash_or_two_mean_the_same() {
        assert_eq!(
            normalized("dixel opt -S --dxil-prepare -mtriple=x --o - -"),
            "dixel opt -S --pass=dxil-prepare --mtriple=x -o - -"
        );
        assert_eq!(normalized("dixel llc -O3 -filetype obj -- -odd.ll"), "dixel llc -O3 --filetype obj -- -odd.ll");
        assert_eq!(normalized("dixel inspect -ab"), "dixel inspect -ab");
    }
}
