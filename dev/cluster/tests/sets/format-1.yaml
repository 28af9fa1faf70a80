# A named set as format 1 stores it. Never change this file: every later release must read it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: crds-set-shop
  labels: {applyset.kubernetes.io/id: applyset-mE-5FXGkt_cUkFPbJUU1qNPMdkTZctuNGkqgZEeeF-s-v1}
data:
  set.json: '{"version":1,"manager":"deployer","places":[{"kind":"ConfigMap","namespace":"set-stored"}]}'
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: same
  labels:
    applyset.kubernetes.io/part-of: applyset-mE-5FXGkt_cUkFPbJUU1qNPMdkTZctuNGkqgZEeeF-s-v1
    crds/set-b3df8a5171fccb2430c37fc4: member
  annotations:
    crds/set-b3df8a5171fccb2430c37fc4: '{"version":1,"object":"ConfigMap set-stored/same","digest":"7ec2c2271127c5b88bc1b8fe"}'
data: {mode: "1"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: database
  labels:
    applyset.kubernetes.io/part-of: applyset-mE-5FXGkt_cUkFPbJUU1qNPMdkTZctuNGkqgZEeeF-s-v1
    crds/set-b3df8a5171fccb2430c37fc4: member
  annotations:
    crds/set-b3df8a5171fccb2430c37fc4: '{"version":1,"object":"ConfigMap set-stored/database","keep":true,"digest":"94e1188f594f3aaa15e9f1dc"}'
data: {mode: "1"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: old
  labels:
    applyset.kubernetes.io/part-of: applyset-mE-5FXGkt_cUkFPbJUU1qNPMdkTZctuNGkqgZEeeF-s-v1
    crds/set-b3df8a5171fccb2430c37fc4: member
  annotations:
    crds/set-b3df8a5171fccb2430c37fc4: '{"version":1,"object":"ConfigMap set-stored/old","digest":"eb3fb29b64f4aa40f4106824"}'
data: {mode: "1"}
