use std::collections::BTreeSet;

use crds_codegen::{Derive, Options, Versions};
use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, LitStr, Result, Token, Type, braced, bracketed};

pub(crate) struct Arguments {
    /// At least one.
    pub paths: Vec<LitStr>,
    /// The kinds that get types, or `None` for all.
    pub kinds: Option<Vec<String>>,
    pub options: Options,
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let crate_path;
        bracketed!(crate_path in input);
        let mut options = Options { crate_path: crate_path.parse()?, ..Options::default() };
        let (mut paths, mut kinds) = (Vec::new(), None);
        let mut given = BTreeSet::new();
        while !input.is_empty() {
            if input.peek(LitStr) {
                paths.push(input.parse()?);
            } else if input.peek(Ident) && input.peek2(Token![=]) {
                let name: Ident = input.parse()?;
                input.parse::<Token![=]>()?;
                // `derive` has one form for all types and one for named ones, and a call may use both.
                if !given.insert((name.to_string(), name == "derive" && input.peek(syn::token::Brace))) {
                    return Err(Error::new(name.span(), format!("`{name}` is given twice")));
                }
                if name == "kinds" {
                    kinds = Some(strings(input)?);
                } else {
                    parse_option(&name, input, &mut options)?;
                }
            } else {
                return Err(input.error(
                    "expected a path in quotes, which may start with a variable as in \"$OUT_DIR/a.yaml\", \
                     or an option such as `version = \"v1\"`",
                ));
            }
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
        }
        if paths.is_empty() {
            return Err(input.error("expected the path of a CRD file or folder, as in `crd_types!(\"crds/a.yaml\")`"));
        }
        Ok(Self { paths, kinds, options })
    }
}

fn parse_option(name: &Ident, input: ParseStream<'_>, options: &mut Options) -> Result<()> {
    match name.to_string().as_str() {
        "version" | "versions" if options.versions != Versions::Preferred => {
            return Err(Error::new(name.span(), "give either `version` or `versions`"));
        }
        "version" => options.versions = Versions::One(input.parse::<LitStr>()?.value()),
        "versions" if input.peek(syn::token::Bracket) => options.versions = Versions::Listed(strings(input)?),
        "versions" => match input.parse::<Ident>() {
            Ok(all) if all == "all" => options.versions = Versions::All,
            _ => return Err(Error::new(name.span(), "`versions` takes `all` or a list such as [\"v1\", \"v1beta1\"]")),
        },
        "rename" => options.renames = pairs(input)?,
        "derive" if input.peek(syn::token::Brace) => {
            for (name, DerivePaths(paths)) in pairs(input)? {
                options.derives.extend(paths.into_iter().map(|path| Derive { path, on: Some(name.clone()) }));
            }
        }
        "derive" => {
            options.derives.extend(input.parse::<DerivePaths>()?.0.into_iter().map(|path| Derive { path, on: None }))
        }
        "spec" => match input.parse::<Ident>() {
            Ok(always) if always == "always" => options.always_has_spec = true,
            _ => return Err(Error::new(name.span(), "`spec` takes only `always`")),
        },
        "replace" => {
            let types = pairs::<Type>(input)?.into_iter();
            options.replacements = types.map(|(name, ty)| (name, ty.into_token_stream())).collect();
        }
        _ => {
            let known = "`version`, `versions`, `kinds`, `spec`, `rename`, `replace` and `derive`";
            return Err(Error::new(name.span(), format!("there is no option `{name}`; the options are {known}")));
        }
    }
    Ok(())
}

/// `[Trait, path::Trait]`
struct DerivePaths(Vec<TokenStream>);

impl Parse for DerivePaths {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let list;
        bracketed!(list in input);
        let paths = list.parse_terminated(syn::Path::parse_mod_style, Token![,])?;
        Ok(Self(paths.iter().map(ToTokens::to_token_stream).collect()))
    }
}

/// `["a", "b"]`
fn strings(input: ParseStream<'_>) -> Result<Vec<String>> {
    let list;
    let brackets = bracketed!(list in input);
    let strings = list.parse_terminated(<LitStr as Parse>::parse, Token![,])?;
    if strings.is_empty() {
        return Err(Error::new(brackets.span.join(), "an empty list would generate nothing; name at least one"));
    }
    Ok(strings.iter().map(LitStr::value).collect())
}

/// `{ Generated = T, ... }`
fn pairs<T: Parse>(input: ParseStream<'_>) -> Result<Vec<(String, T)>> {
    let entries;
    braced!(entries in input);
    let pair = |entry: ParseStream<'_>| Ok((entry.parse::<Ident>()?, entry.parse::<Token![=]>()?, entry.parse::<T>()?));
    let mut pairs: Vec<(String, T)> = Vec::new();
    for (generated, _, value) in entries.parse_terminated(pair, Token![,])? {
        let name = generated.unraw().to_string();
        if pairs.iter().any(|(earlier, _)| *earlier == name) {
            return Err(Error::new(generated.span(), format!("`{name}` is given twice")));
        }
        pairs.push((name, value));
    }
    Ok(pairs)
}
