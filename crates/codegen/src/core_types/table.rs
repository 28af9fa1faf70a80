//! The keys of the Kubernetes types that CRDs embed and operators pass along.

/// One type of k8s-openapi's.
pub(crate) struct CoreType {
    /// Its module below `k8s_openapi::api`. The version is always `v1`.
    pub group: &'static str,
    pub name: &'static str,
    /// The keys that every copy has, whichever release it was made from.
    pub(super) always: &'static [&'static str],
    /// The keys that releases have added, or that copies often leave out.
    pub(super) sometimes: &'static [&'static str],
    /// The keys whose own type must be recognised too, where its keys alone say too little.
    pub(super) nested: &'static [(&'static str, &'static str)],
}

macro_rules! core_types {
    ($($group:ident::$name:ident { $($always:ident $(= $nested:ident)?)* $(| $($sometimes:ident)*)? })*) => {
        pub(super) const CORE_TYPES: &[CoreType] = &[$(CoreType {
            group: stringify!($group),
            name: stringify!($name),
            always: &[$(stringify!($always)),*],
            sometimes: &[$($(stringify!($sometimes)),*)?],
            nested: &[$($((stringify!($always), stringify!($nested)),)?)*],
        }),*];
    };
}

core_types! {
    core::Affinity { nodeAffinity podAffinity podAntiAffinity }
    core::NodeAffinity {
        preferredDuringSchedulingIgnoredDuringExecution requiredDuringSchedulingIgnoredDuringExecution = NodeSelector
    }
    core::PodAffinity {
        preferredDuringSchedulingIgnoredDuringExecution requiredDuringSchedulingIgnoredDuringExecution = PodAffinityTerm
    }
    core::PodAntiAffinity {
        preferredDuringSchedulingIgnoredDuringExecution requiredDuringSchedulingIgnoredDuringExecution = PodAffinityTerm
    }
    core::PodAffinityTerm { labelSelector namespaces topologyKey | matchLabelKeys mismatchLabelKeys namespaceSelector }
    core::WeightedPodAffinityTerm { podAffinityTerm weight }
    core::NodeSelector { nodeSelectorTerms }
    core::NodeSelectorTerm { matchExpressions matchFields }
    core::PreferredSchedulingTerm { preference = NodeSelectorTerm weight }
    core::Toleration { effect key operator tolerationSeconds value }
    core::TopologySpreadConstraint {
        labelSelector maxSkew topologyKey whenUnsatisfiable
        | matchLabelKeys minDomains nodeAffinityPolicy nodeTaintsPolicy
    }

    core::ResourceRequirements { limits requests | claims }
    core::VolumeResourceRequirements { limits requests | claims }
    core::EnvVar { name value valueFrom = EnvVarSource }
    core::EnvVarSource { configMapKeyRef fieldRef resourceFieldRef secretKeyRef | fileKeyRef }
    core::EnvFromSource { configMapRef prefix secretRef }
    core::Container {
        args command env image name resources volumeMounts
        | envFrom imagePullPolicy lifecycle livenessProbe ports readinessProbe resizePolicy restartPolicy
          restartPolicyRules securityContext startupProbe stdin stdinOnce terminationMessagePath
          terminationMessagePolicy tty volumeDevices workingDir
    }
    core::ContainerPort { containerPort name protocol | hostIP hostPort }
    core::Lifecycle { postStart preStop | stopSignal }
    core::Probe {
        exec failureThreshold httpGet initialDelaySeconds periodSeconds successThreshold tcpSocket timeoutSeconds
        | grpc terminationGracePeriodSeconds
    }
    core::SecurityContext {
        allowPrivilegeEscalation capabilities readOnlyRootFilesystem runAsNonRoot runAsUser
        | appArmorProfile privileged procMount runAsGroup seLinuxOptions seccompProfile windowsOptions
    }
    core::PodSecurityContext {
        fsGroup runAsNonRoot runAsUser supplementalGroups
        | appArmorProfile fsGroupChangePolicy runAsGroup seLinuxChangePolicy seLinuxOptions seccompProfile
          supplementalGroupsPolicy sysctls windowsOptions
    }
    core::SeccompProfile { localhostProfile type }

    core::Volume {
        configMap emptyDir name persistentVolumeClaim secret
        | awsElasticBlockStore azureDisk azureFile cephfs cinder csi downwardAPI ephemeral fc flexVolume flocker
          gcePersistentDisk gitRepo glusterfs hostPath image iscsi nfs photonPersistentDisk portworxVolume projected
          quobyte rbd scaleIO storageos vsphereVolume
    }
    core::EmptyDirVolumeSource { medium sizeLimit }
    core::VolumeMount { mountPath name readOnly subPath | mountPropagation recursiveReadOnly subPathExpr }
    core::VolumeDevice { devicePath name }
    core::PersistentVolumeClaimSpec {
        accessModes resources selector storageClassName volumeMode volumeName
        | dataSource dataSourceRef volumeAttributesClassName
    }
    core::PersistentVolumeClaimTemplate { metadata spec = PersistentVolumeClaimSpec }
    core::PersistentVolumeClaim { apiVersion kind metadata spec = PersistentVolumeClaimSpec | status }

    core::PodSpec {
        containers imagePullSecrets nodeSelector serviceAccountName tolerations volumes
        | activeDeadlineSeconds affinity automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks
          ephemeralContainers hostAliases hostIPC hostNetwork hostPID hostUsers hostname hostnameOverride
          initContainers nodeName os overhead preemptionPolicy priority priorityClassName readinessGates
          resourceClaims resources restartPolicy runtimeClassName schedulerName schedulingGates securityContext
          serviceAccount setHostnameAsFQDN shareProcessNamespace subdomain terminationGracePeriodSeconds
          topologySpreadConstraints
    }
    core::PodTemplateSpec { metadata spec = PodSpec }
    core::PodDNSConfig { nameservers options searches }
    core::HostAlias { hostnames ip }
    core::ServiceSpec {
        clusterIP ports selector type
        | allocateLoadBalancerNodePorts clusterIPs externalIPs externalName externalTrafficPolicy healthCheckNodePort
          internalTrafficPolicy ipFamilies ipFamily ipFamilyPolicy loadBalancerClass loadBalancerIP
          loadBalancerSourceRanges publishNotReadyAddresses sessionAffinity sessionAffinityConfig topologyKeys
          trafficDistribution
    }
    core::ServicePort { name nodePort port protocol targetPort | appProtocol }
    batch::JobSpec {
        backoffLimit completions parallelism template
        | activeDeadlineSeconds backoffLimitPerIndex completionMode managedBy manualSelector maxFailedIndexes
          podFailurePolicy podReplacementPolicy selector successPolicy suspend ttlSecondsAfterFinished
    }
    batch::JobTemplateSpec { metadata spec = JobSpec }

    core::ConfigMapKeySelector { key name optional }
    core::SecretKeySelector { key name optional }
    core::ObjectFieldSelector { apiVersion fieldPath }
    core::ResourceFieldSelector { containerName divisor resource }
    core::LocalObjectReference { name }
    core::SecretReference { name namespace }
    core::TypedLocalObjectReference { apiGroup kind name }
    core::TypedObjectReference { apiGroup kind name namespace }
    core::ObjectReference { apiVersion fieldPath kind name namespace resourceVersion uid }
}
