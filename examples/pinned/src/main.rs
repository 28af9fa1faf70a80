//! Types from a pinned CRD. `crds/` is what this command made:
//!
//! ```sh
//! cargo crds add greenhouse operator/install.yaml
//! ```

crds::crd_types!("crds/greenhouse");

fn main() -> crds::serde_json::Result<()> {
    let greenhouse = crds::object!(Greenhouse {
        metadata: { name: "south", namespace: "farm" },
        spec: { crop: "tomato", celsius: 24, watering: "Drip" },
    });
    println!("{}", crds::serde_json::to_string_pretty(&greenhouse)?);
    Ok(())
}
