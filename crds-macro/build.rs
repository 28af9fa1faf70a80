//! Refuses two versions of kube at once. `crds` itself would come too late: the k8s-openapi that nobody has chosen a
//! Kubernetes version for stops the build in its own build script, with a message that doesn't name the cause.

#[cfg(any(
    all(feature = "k8s-openapi-0.27", feature = "k8s-openapi-0.28"),
    all(feature = "k8s-openapi-0.29", any(feature = "k8s-openapi-0.27", feature = "k8s-openapi-0.28")),
))]
compile_error!(
    "crds is set to two versions of kube at once. For kube 3, write `default-features = false, features = [\"kube-3\"]` on \
     crds, without its feature `kube`, and `default-features = false` on crds-types. For kube 4, the feature is `kube-4`."
);

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}
