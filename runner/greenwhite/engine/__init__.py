"""What every resumable run is made of, whether it diagnoses or corrects."""
