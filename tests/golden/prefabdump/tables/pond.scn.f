scene: pond ;scene
